// Counts states up to renamings of NAMES, by brute force.

// An ITF value as text, with NAMES renamed, and its sets and maps in one order.
function renamed(value, names) {
  if (typeof value !== 'object') return JSON.stringify(names[value] ?? value);
  const parts = Object.entries<object>(value).map(([key, part]) =>
    key === '#set' || key === '#map'
      ? `${key}${Object.values(part)
          .map((item) => renamed(item, names))
          .sort()}`
      : `${key}:${renamed(part, names)}`,
  );
  return `(${parts})`;
}

export function countOrbits(states) {
  const renamings = ['123', '132', '213', '231', '312', '321'].map(([a, b, c]) => ({
    n1: `n${a}`,
    n2: `n${b}`,
    n3: `n${c}`,
  }));
  const least = (state) => renamings.map((names) => renamed(state, names)).sort()[0];
  return new Set(states.map(least)).size;
}
