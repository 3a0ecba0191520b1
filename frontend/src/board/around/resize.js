import { useLayoutEffect, useRef } from "preact/hooks";

/** A ref, whose element is given to `resized` in the frame after each change of its size. */
export function useResize(resized) {
  const ref = useRef(null);
  useLayoutEffect(
    () =>
      new ResizeObserver(() => requestAnimationFrame(() => ref.current && resized(ref.current))).observe(
        ref.current,
      ),
    [],
  );
  return ref;
}
