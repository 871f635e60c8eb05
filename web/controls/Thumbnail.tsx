// A small SVG picture.

import './controls.css';

/** As an image, so that nothing inside it can run, take the focus or be read out. */
export function Thumbnail({ svg }: { svg: string | undefined }) {
  return (
    <span class="thumbnail">
      {svg && <img src={`data:image/svg+xml,${encodeURIComponent(svg)}`} alt="" />}
    </span>
  );
}
