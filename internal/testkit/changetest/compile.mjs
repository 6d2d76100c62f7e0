// Compiles the given files together, and writes the errors in callers as {"path:line": message}.
import { createRequire } from "node:module";
import { relative } from "node:path";

const ts = createRequire(new URL("../../../assets/", import.meta.url))("typescript");
const options = { strict: true, noEmit: true, types: [], lib: ["lib.es2020.d.ts"], module: ts.ModuleKind.Node16 };
const program = ts.createProgram(process.argv.slice(2), options);

const messages = {};
for (const file of program.getSourceFiles().filter((f) => f.fileName.endsWith("caller.ts"))) {
  for (const error of [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)]) {
    const line = file.getLineAndCharacterOfPosition(error.start).line + 1;
    const path = relative(".", file.fileName).replaceAll("\\", "/");
    messages[`${path}:${line}`] = ts.flattenDiagnosticMessageText(error.messageText, " ");
  }
}
process.stdout.write(JSON.stringify(messages));
