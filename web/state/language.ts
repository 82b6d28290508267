import { computed, effect, signal } from "@preact/signals";
import { catalogues, describe, type Language, languageOf } from "../../bindings/api/messages/index.ts";
import { Refusal } from "../../bindings/api/refusal.ts";

export const language = signal<Language>(languageOf(navigator.language));
export const catalogue = computed(() => catalogues[language.value]);
/** The page's own strings. */
export const words = computed(() => catalogue.value.page);

effect(() => {
  document.documentElement.lang = language.value === "zh" ? "zh-CN" : "en";
});

export const choiceLabel = (choice: string): string => catalogue.value.choices[choice] ?? choice;

/** Whatever was thrown, as a sentence. */
export function explain(error: unknown): string {
  if (error instanceof Refusal) return describe(error.note, language.value);
  return words.value.shell.unexpected(error instanceof Error ? error.message : String(error));
}
