// Reads a JSON array of .d.ts texts and writes the outline of each, as the TypeScript compiler sees it.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const ts = createRequire(new URL("../../../../../assets/", import.meta.url))("typescript");
const has = (node, ...kinds) => node.modifiers?.some((m) => kinds.includes(m.kind));

function type(t) {
  if (!t) return "";
  if (ts.isParenthesizedTypeNode(t) || [ts.SyntaxKind.ReadonlyKeyword, ts.SyntaxKind.UniqueKeyword].includes(t.operator)) return type(t.type);
  if (ts.isArrayTypeNode(t)) return `array(${type(t.elementType)})`;
  if (ts.isUnionTypeNode(t) || ts.isIntersectionTypeNode(t)) {
    return t.types.length === 1 ? type(t.types[0]) : `${ts.isUnionTypeNode(t) ? "or" : "and"}(${t.types.map(type)})`;
  }
  if (ts.isTypeLiteralNode(t)) return members(t.members);
  if (ts.isLiteralTypeNode(t)) return ts.isStringLiteral(t.literal) ? t.literal.text : t.getText();
  if (ts.isTypeReferenceNode(t) || ts.isExpressionWithTypeArguments(t) || (ts.isImportTypeNode(t) && !t.isTypeOf)) {
    return ((t.typeName ?? t.expression ?? t.qualifier)?.getText() ?? "") + (t.typeArguments ? `(${t.typeArguments.map(type)})` : "");
  }
  return /^\w+$/.test(t.getText()) ? t.getText() : "computed";
}

// A constant, `readonly kind = "shape"`, has its value for a type.
const valueOf = (m) => (!m.initializer ? "" : ts.isStringLiteral(m.initializer) ? m.initializer.text : m.initializer.getText());

function member(m) {
  const name = ts.isConstructorDeclaration(m) ? "constructor" : (m.name?.text ?? "");
  const marks = (has(m, ts.SyntaxKind.StaticKeyword) ? "+" : "") +
    (has(m, ts.SyntaxKind.PrivateKeyword, ts.SyntaxKind.ProtectedKeyword) ? "-" : "") +
    (m.questionToken || m.dotDotDotToken ? "?" : "");
  const parameters = m.parameters && !ts.isAccessor(m) && !ts.isIndexSignatureDeclaration(m) ? members(m.parameters) : "";
  return `${name}${marks}${parameters}:${type(ts.isSetAccessor(m) ? m.parameters[0].type : m.type) || valueOf(m)}`;
}

const members = (list) => `{${list.filter((m) => !ts.isSemicolonClassElement(m)).map(member)}}`;

function outline(s, prefix) {
  const name = prefix + (s.name?.text ?? "default");
  if (ts.isClassDeclaration(s) || ts.isInterfaceDeclaration(s)) {
    const bases = s.heritageClauses?.find((c) => c.token === ts.SyntaxKind.ExtendsKeyword)?.types ?? [];
    return `${ts.isClassDeclaration(s) ? "class" : "interface"} ${name}(${bases.map(type)})${members(s.members)}`;
  }
  if (ts.isTypeAliasDeclaration(s)) return `type ${name}:${type(s.type)}`;
  if (ts.isFunctionDeclaration(s)) return `function ${name}${members(s.parameters)}:${type(s.type)}`;
  if (ts.isEnumDeclaration(s)) return `enum ${name}{${s.members.map((m) => m.name.text)}}`;
  if (ts.isVariableStatement(s)) return s.declarationList.declarations.map((d) => `var ${prefix}${d.name.text}:${type(d.type) || valueOf(d)}`);
  if (ts.isModuleDeclaration(s) && s.body) return (s.body.statements ?? [s.body]).flatMap((inner) => outline(inner, `${name}.`));
  return [];
}

const texts = JSON.parse(readFileSync(0, "utf8"));
const parse = (text) => ts.createSourceFile("a.d.ts", text, { languageVersion: ts.ScriptTarget.Latest, jsDocParsingMode: ts.JSDocParsingMode.ParseNone }, true);
process.stdout.write(JSON.stringify(texts.map((text) => parse(text).statements.flatMap((s) => outline(s, "")))));
