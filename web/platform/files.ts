// Files to and from the user's disk.

/** Must be called while handling a click, or the browser ignores it. */
export function chooseFiles(accept: string, multiple: boolean, onChosen: (files: File[]) => void) {
  const input = Object.assign(document.createElement('input'), { type: 'file', accept, multiple });
  input.onchange = () => onChosen([...(input.files ?? [])]);
  input.click();
}

export function download(name: string, text: string, type = 'text/plain'): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  // The browser reads the address after this function has returned.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
