package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/pharos-server/pharos/internal/app"
	"github.com/pharos-server/pharos/internal/config"
	"github.com/pharos-server/pharos/internal/ident"
)

type tokenCommand struct {
	config.Store `embed:""`

	Users []string `arg:"" name:"user" help:"Whom to sign in, by id, name or e-mail address. Each token lasts 24 hours."`
}

func (c *tokenCommand) Run(ctx context.Context) error {
	return withExistingApp(ctx, c.Store, func(a *app.App) error {
		ids := ident.Numbers(c.Users)
		for i, id := range ids {
			if id == ident.Nothing {
				found, err := a.Accounts.ByLogin(ctx, c.Users[i])
				if err != nil {
					return err
				}
				ids[i] = found.ID
			}
		}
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

	UserName string `arg:"" help:"Their user name or e-mail address."`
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
		found, err := a.Accounts.ByLogin(ctx, u.UserName)
		if err != nil {
			return err
		}
		if err = a.Accounts.SetAdmin(ctx, found.UserName, admin); err == nil {
			fmt.Printf("%s %s (%s)\n", found.UserName, outcome, databaseName(u.Store))
		}
		return err
	})
}
