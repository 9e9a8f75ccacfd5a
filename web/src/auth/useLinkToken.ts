import { useLocation } from "react-router";

/** The token of an e-mailed link. It is in the fragment, which no server logs. */
export function useLinkToken() {
  return new URLSearchParams(useLocation().hash.slice(1)).get("token") ?? "";
}
