import type { RefObject } from 'preact';
import { useEffect } from 'preact/hooks';

/** A state that passes sooner than this is not worth moving the page for. */
const SETTLE_MS = 200;

/** The field that the visitor is typing in. */
export const fieldInUse = (): HTMLElement | null | undefined =>
  document.activeElement?.closest('textarea, [type=text], [type=password]');

/** Scrolls an element into view when it has news, unless the visitor is busy with a field or form. */
export function useReveal(element: RefObject<HTMLElement | null>, news: unknown): void {
  useEffect(() => {
    if (!news) return;
    const timer = setTimeout(() => {
      if (fieldInUse() || document.activeElement?.closest('form')) return;
      const isTall = (element.current?.offsetHeight ?? 0) > innerHeight;
      element.current?.scrollIntoView({ block: isTall ? 'start' : 'nearest' });
    }, SETTLE_MS);
    return () => clearTimeout(timer);
  }, [element, news]);
}
