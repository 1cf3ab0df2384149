export function formOf(parts) {
  const form = new FormData();
  for (const [name, value] of Object.entries(parts)) {
    if (value.bytes) form.set(name, new Blob([value.bytes]), value.name);
    else form.set(name, value);
  }
  return form;
}
