package notify_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestABlockCannotHideThatOnesReplyHasMoreReaders(t *testing.T) {
	c := start(t, 3)
	root := c.post(1, "Between us")
	c.share(1, root, viewers("2", ""))
	c.reply(2, root, "A confidence")
	c.do(1, "blockUser", 2)
	c.share(1, root, viewers("2, 3", ""))
	if lines := c.inbox(2); assert.Len(t, lines, 1) {
		assert.Equal(t, "AUDIENCE_WIDENED", lines[0].Get("kind").String())
		assert.Empty(t, lines[0].Get("actors").Array())
	}
}
