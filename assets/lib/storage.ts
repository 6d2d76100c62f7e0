// What the site remembers between visits. A browser may forbid storage, and then nothing is remembered.

export function recall(key: string): string | undefined {
  try {
    return localStorage.getItem(`sdklog.${key}`) ?? undefined;
  } catch {
    return undefined;
  }
}

export function remember(key: string, value: string): void {
  try {
    localStorage.setItem(`sdklog.${key}`, value);
  } catch {
    // The choice lasts as long as the page.
  }
}
