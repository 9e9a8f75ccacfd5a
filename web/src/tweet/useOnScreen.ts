import { use, useCallback, useEffect } from "react";
import { useInView } from "react-intersection-observer";
import { ScreenContext } from "./screen";

const dwellMs = 700;
const steps = [0, 0.1, 0.2, 0.3, 0.4, 0.5];

/** Gives the ref for whatever shows a tweet, to keep it live and, unless it is only quoted, to count it as seen. */
export function useOnScreen(id: string, { counts = true } = {}) {
  const screen = use(ScreenContext);
  const { ref: nearRef, inView: isNear } = useInView({ rootMargin: "1500px" });
  const { ref: seenRef, entry } = useInView({ threshold: steps });
  // Half of it must show, or, if it is very tall, it must fill half the window.
  const isShown = entry && (entry.intersectionRatio >= 0.5 || entry.intersectionRect.height >= innerHeight / 2);

  useEffect(() => (isNear ? screen?.watch(id) : undefined), [screen, id, isNear]);
  useEffect(() => {
    if (!isShown || !counts) return;
    const dwell = setInterval(() => document.hidden || screen?.expose(id), dwellMs);
    return () => clearInterval(dwell);
  }, [screen, id, isShown, counts]);

  return useCallback(
    (element: Element | null) => {
      nearRef(element);
      seenRef(element);
    },
    [nearRef, seenRef],
  );
}
