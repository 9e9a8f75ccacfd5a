package drain

import (
	"log/slog"
	"net"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// handshakeTime lets connections that have begun reach the queue. A proxy is a fraction of this away.
const handshakeTime = 50 * time.Millisecond

// dropSYN is a socket filter, which sees each packet from its TCP header on.
var dropSYN = []unix.SockFilter{
	{Code: unix.BPF_LD | unix.BPF_B | unix.BPF_ABS, K: 13},            // the flags
	{Code: unix.BPF_JMP | unix.BPF_JSET | unix.BPF_K, K: 0x02, Jf: 1}, // SYN
	{Code: unix.BPF_RET | unix.BPF_K, K: 0},
	{Code: unix.BPF_RET | unix.BPF_K, K: 1<<32 - 1},
}

// seal has the kernel ignore new connections, and waits until those in its queue have been accepted: closing the
// listener would reset them. A peer that was ignored tries again in a second, and is refused.
func seal(listener net.Listener, limit time.Duration) {
	err := control(listener, func(fd int) error {
		filter := unix.SockFprog{Len: uint16(len(dropSYN)), Filter: &dropSYN[0]}
		return unix.SetsockoptSockFprog(fd, unix.SOL_SOCKET, unix.SO_ATTACH_FILTER, &filter)
	})
	if err != nil {
		slog.Warn("a connection that arrives as the server stops may be reset", "error", err)
		return
	}
	time.Sleep(handshakeTime)
	await(limit, func() bool {
		var queued uint32
		_ = control(listener, func(fd int) error { // with no count, there is nothing to wait for
			info, err := unix.GetsockoptTCPInfo(fd, unix.IPPROTO_TCP, unix.TCP_INFO)
			if err == nil {
				queued = info.Unacked // for a listener, the length of its queue
			}
			return err
		})
		return queued == 0
	})
}

func control(listener net.Listener, use func(fd int) error) error {
	socket, ok := listener.(syscall.Conn)
	if !ok {
		return syscall.ENOTSOCK
	}
	raw, err := socket.SyscallConn()
	if err != nil {
		return err
	}
	if closed := raw.Control(func(fd uintptr) { err = use(int(fd)) }); closed != nil {
		return closed
	}
	return err
}
