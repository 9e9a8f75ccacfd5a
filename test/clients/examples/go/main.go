// This program signs in, posts and edits a tweet, and lists all of that person's tweets.
package main

//go:generate go tool genqlient

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"os"
	"time"

	"github.com/Khan/genqlient/graphql"
)

type bearer string

func (token bearer) Do(request *http.Request) (*http.Response, error) {
	request.Header.Set("Authorization", "Bearer "+string(token))
	return http.DefaultClient.Do(request)
}

func main() {
	if err := run(context.Background(), os.Getenv("API_URL"), os.Getenv("LOGIN"), os.Getenv("PASSWORD")); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, url, login, password string) error {
	signIn, err := Login(ctx, graphql.NewClient(url, http.DefaultClient), login, password)
	if err != nil {
		return err
	}
	client := graphql.NewClient(url, bearer(signIn.Login.Token))
	posted, err := Post(ctx, client, CreateTweetInput{Content: "Hello", Title: new("A greeting")})
	if err != nil {
		return err
	}
	if _, err := Edit(ctx, client, posted.CreateTweet.Id, UpdateTweetInput{Content: new("Hello from Go")}); err != nil {
		return err
	}
	for after := (*string)(nil); ; {
		answer, err := Tweets(ctx, client, &FilterTweet{AuthorId: &posted.CreateTweet.AuthorId}, after)
		if err != nil {
			return err
		}
		for _, tweet := range answer.PaginateTweets.Nodes {
			fmt.Println(time.Unix(tweet.CreateTime, 0).Format(time.DateOnly), tweet.Content)
		}
		if !answer.PaginateTweets.HasNextPage {
			return nil
		}
		after = answer.PaginateTweets.EndCursor
	}
}
