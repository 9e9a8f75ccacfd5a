import type { ApolloClient } from "@apollo/client";
import { Post, UploadImage } from "./operations";

export async function postPicture(client: ApolloClient, file: File, alt: string) {
  const { data } = await client.mutate({ mutation: UploadImage, variables: { file, alt } });
  const input = { content: "", imageIds: data ? [data.uploadImage.id] : [] };
  return (await client.mutate({ mutation: Post, variables: { input } })).data?.createTweet;
}
