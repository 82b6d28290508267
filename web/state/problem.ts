import { signal } from "@preact/signals";

/** The latest thing that went wrong, and the file that it was about. */
export const problem = signal<{ error: unknown; file?: string } | null>(null);

export function report(error: unknown): void {
  problem.value = { error };
}
