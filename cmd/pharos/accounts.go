package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/pharos-server/pharos/internal/app"
	"github.com/pharos-server/pharos/internal/config"
	"github.com/pharos-server/pharos/internal/ident"
)

type tokenCommand struct {
	config.Store `embed:""`

	UserIDs []string `arg:"" name:"user-id" help:"Whom to sign in. Each token lasts 24 hours."`
}

func (c *tokenCommand) Run(ctx context.Context) error {
	ids := ident.Numbers(c.UserIDs)
	if bad := slices.Index(ids, ident.Nothing); bad >= 0 {
		return fmt.Errorf("%q is not a user id; give whole numbers from 1, with spaces between them", c.UserIDs[bad])
	}
	return withExistingApp(ctx, c.Store, func(a *app.App) error {
		tokens, err := a.Accounts.IssueTokens(ctx, ids)
		if err == nil {
			_, err = fmt.Println(strings.Join(tokens, "\n"))
		}
		return err
	})
}

type adminCommand struct {
	Grant  grantCommand  `cmd:"" help:"Make a user an administrator."`
	Revoke revokeCommand `cmd:"" help:"Make an administrator an ordinary user."`
}

type namedUser struct {
	config.Store `embed:""`

	UserName string `arg:"" help:"The user's name, in any letter case."`
}

type (
	grantCommand  namedUser
	revokeCommand namedUser
)

func (c *grantCommand) Run(ctx context.Context) error {
	return namedUser(*c).setAdmin(ctx, true, "is an administrator")
}

func (c *revokeCommand) Run(ctx context.Context) error {
	return namedUser(*c).setAdmin(ctx, false, "is not an administrator")
}

func (u namedUser) setAdmin(ctx context.Context, admin bool, outcome string) error {
	return withExistingApp(ctx, u.Store, func(a *app.App) error {
		err := a.Accounts.SetAdmin(ctx, u.UserName, admin)
		if err == nil {
			fmt.Println(u.UserName, outcome)
		}
		return err
	})
}
