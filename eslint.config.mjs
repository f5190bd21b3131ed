import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["**/_site/", "**/.venv/", "**/.sitegen-cache/"] },
  {
    files: ["templates/**/*.js", "sitegen/**/*.js"],
    // Plain scripts, because a page opened from disk cannot load modules.
    languageOptions: { sourceType: "script", globals: { ...globals.browser, Plotly: "readonly" } },
    rules: { ...js.configs.recommended.rules, eqeqeq: "error", "no-var": "error", "prefer-const": "error" },
  },
  // The desk is only ever served, so it can use modules.
  { files: ["sitegen/serve/desk/**/*.js"], languageOptions: { sourceType: "module" } },
];
