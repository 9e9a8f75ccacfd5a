export const tweetPath = ({ id }: { id: string }) => `/tweet/${id}`;

export const hashtagPath = (hashtag: string) => `/search?hashtag=${encodeURIComponent(hashtag)}`;
