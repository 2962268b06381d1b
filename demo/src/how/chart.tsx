// Observable Plot, fitted to its box and to the page's Content-Security-Policy.
import { plot } from '@observablehq/plot';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Figure } from './figures.js';

export function Chart({ title, caption, options }: Figure & { title?: string }) {
  const box = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    const element = box.current as HTMLDivElement;
    let width = 0;
    function draw(): void {
      // A frame can come after the chart has left the page, and then it has no width.
      if (!element.isConnected || element.clientWidth === width) return;
      width = element.clientWidth;
      const svg = plot({
        width,
        height: 230,
        marginLeft: 52,
        marginTop: 26,
        marginBottom: 36,
        ...options,
      });
      // The policy forbids Plot's inline style sheet, and its labels are on elements that take none.
      svg.querySelector('style')?.remove();
      for (const part of svg.querySelectorAll('[aria-label]')) part.removeAttribute('aria-label');
      element.replaceChildren(svg);
    }
    draw();
    const observer = new ResizeObserver(() => requestAnimationFrame(draw));
    observer.observe(element);
    return () => observer.disconnect();
  }, [options]);

  return (
    <figure>
      {title && <b class="quiet">{title}</b>}
      <div ref={box} class="chart" role="img" aria-label={caption} />
      <figcaption aria-hidden="true">{caption}</figcaption>
    </figure>
  );
}
