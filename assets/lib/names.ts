/**
 * Splits a name or a path at its dots, as internal/api/names.go does. A segment that holds a dot itself
 * is in quotes or brackets: labels."app.example/name".
 */
export function segments(path: string): string[] {
  return path.match(/(?:"(?:[^"\\]|\\.)*"|\[[^\]]*\]|[^.])[^.]*/g) ?? [];
}
