// SVG shapes, on a square of 100. Each has the portrait's dark outline, unless it is `flat`.

export const INK = '#2a2135';

export const shape = (path: string, fill: string): string => `<path d="${path}" fill="${fill}"/>`;

export const oval = (x: number, y: number, rx: number, ry: number, fill: string): string =>
  `<ellipse cx="${x}" cy="${y}" rx="${rx}" ry="${ry}" fill="${fill}"/>`;

export const disc = (x: number, y: number, radius: number, fill: string): string =>
  oval(x, y, radius, radius, fill);

export const stroke = (path: string, colour = INK, width = 1.6): string =>
  `<path d="${path}" fill="none" stroke="${colour}" stroke-width="${width}"/>`;

/** A thick line with an outline. */
export const rod = (path: string, colour: string, width: number): string =>
  stroke(path, INK, width + 3) + stroke(path, colour, width);

export const flat = (shapes: string, opacity = 1): string =>
  `<g stroke="none" opacity="${opacity}">${shapes}</g>`;

/** Something on the left, and its mirror image. */
export const bothSides = (shapes: string): string =>
  `${shapes}<g transform="matrix(-1 0 0 1 100 0)">${shapes}</g>`;

export const star = (x: number, y: number, size: number, fill: string): string =>
  shape(
    `M${x} ${y - size}Q${x} ${y} ${x + size} ${y}Q${x} ${y} ${x} ${y + size}Q${x} ${y} ${x - size} ${y}Q${x} ${y} ${x} ${y - size}Z`,
    fill,
  );
