// A small SVG picture.

import './controls.css';
import type { Ref } from 'preact';

/** As an image, so that nothing inside it can run, take the focus or be read out. */
export function Thumbnail({
  svg,
  element,
}: {
  svg: string | undefined;
  element?: Ref<HTMLSpanElement>;
}) {
  return (
    <span class="thumbnail" ref={element}>
      {svg && <img src={`data:image/svg+xml,${encodeURIComponent(svg)}`} alt="" />}
    </span>
  );
}
