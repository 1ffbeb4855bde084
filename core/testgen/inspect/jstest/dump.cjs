// Prints sources in the neutral syntax of package trace. Nothing in them is run.
//
// The argument is the path of TypeScript's library. Standard input is a JSON
// list of {Extension, Text}, and each gives one line of JSON. Offsets count UTF-16 units.
"use strict";

/** @typedef {import("typescript").Node} Syntax */
/** @typedef {{Kind: string, Text?: string, Span: {start: number, end: number}, Children?: (Tree | null)[]}} Tree */

/** @type {typeof import("typescript")} */
const ts = require(process.argv[1]);
const K = ts.SyntaxKind;

/** @type {import("typescript").SourceFile} */
let file;

/** @type {(at: Syntax, Kind: string, Text?: string, Children?: (Tree | null)[]) => Tree} */
const make = (at, Kind, Text, Children) => ({ Kind, Text, Span: { start: at.getStart(file), end: at.end }, Children });

/** Hides the truth of a value. @type {(n: Syntax) => Tree} */
const opaque = (n) => make(n, "op", "value", [translate(n)]);

/** The translated children of a node. @type {(n: Syntax) => Tree[]} */
function parts(n) {
  /** @type {Tree[]} */
  const found = [];
  ts.forEachChild(n, (child) => {
    const isSign = child.kind >= K.FirstPunctuation && child.kind <= K.LastPunctuation;
    const isType = ts.isTypeNode(child) && !ts.isExpressionWithTypeArguments(child) && child.kind !== K.NullKeyword;
    if (!isSign && !isType && !ts.isModifier(child)) found.push(translate(child));
  });
  return found;
}

/** @type {(pattern: import("typescript").BindingName) => Tree[]} */
function names(pattern) {
  if (ts.isIdentifier(pattern)) return [translate(pattern)];
  return pattern.elements.flatMap((part) => (ts.isBindingElement(part) ? names(part.name) : []));
}

/** @type {(pattern: import("typescript").BindingName, value: Tree) => Tree} */
function declare(pattern, value) {
  const part = ts.isIdentifier(pattern) ? value : make(pattern, "op", "part", [value]);
  return make(pattern, "declare", "", [part, ...names(pattern)]);
}

/** An imported name, whose Text is the module, a space and the name that it exports. @type {(n: import("typescript").ImportDeclaration) => Tree[]} */
function imports(n) {
  const from = ts.isStringLiteral(n.moduleSpecifier) ? n.moduleSpecifier.text : "";
  /** @type {(name: Syntax, exported: string) => Tree} */
  const bind = (name, exported) => make(name, "declare", `${from} ${exported}`, [null, translate(name)]);
  const { name, namedBindings } = n.importClause ?? {};
  const bound = name ? [bind(name, "")] : [];
  if (namedBindings && ts.isNamespaceImport(namedBindings)) return [...bound, bind(namedBindings.name, "")];
  return [...bound, ...(namedBindings?.elements ?? []).map((e) => bind(e.name, (e.propertyName ?? e.name).text))];
}

/** @type {(n: Syntax) => Tree[]} */
function statement(n) {
  if (ts.isVariableStatement(n)) return statement(n.declarationList);
  if (ts.isVariableDeclarationList(n)) {
    return n.declarations.map((d) => declare(d.name, d.initializer ? translate(d.initializer) : make(d, "op", "unset")));
  }
  if ((ts.isFunctionDeclaration(n) || ts.isClassDeclaration(n) || ts.isEnumDeclaration(n)) && n.name) {
    return [declare(n.name, translate(n))];
  }
  if (ts.isImportDeclaration(n)) return imports(n);
  if (ts.isEmptyStatement(n) || ts.isTypeAliasDeclaration(n) || ts.isInterfaceDeclaration(n)) return [];
  return [translate(n)];
}

/** @type {(at: Syntax, statements: readonly Syntax[]) => Tree} */
const block = (at, statements) => make(at, "block", "", statements.flatMap(statement));

/** @type {(n: import("typescript").FunctionLikeDeclaration) => Tree} */
function func(n) {
  const own = n.parameters.filter((p) => !ts.isIdentifier(p.name) || p.name.text !== "this");
  const parameters = own.map((p, i) => make(p, "name", ts.isIdentifier(p.name) ? p.name.text : `#${i}`));
  const unpacked = own.flatMap((p, i) => (ts.isIdentifier(p.name) ? [] : [declare(p.name, parameters[i])]));
  const body = !n.body ? [] : ts.isBlock(n.body) ? n.body.statements.flatMap(statement) : [make(n.body, "return", "", [translate(n.body)])];
  return make(n, "func", "", [make(n, "block", "", [...unpacked, ...body]), ...parameters]);
}

/** @type {(n: import("typescript").BinaryExpression) => Tree} */
function binary(n) {
  const kind = n.operatorToken.kind;
  const sign = (ts.tokenToString(kind) ?? "").replace(/^([=!]=)=$/, "$1");
  if (sign === "??") return make(n, "op", "||", [opaque(n.left), opaque(n.right)]);
  if (kind < K.FirstAssignment || kind > K.LastAssignment) return make(n, "op", sign, [translate(n.left), translate(n.right)]);
  const value = sign === "=" ? translate(n.right) : make(n, "op", sign, [translate(n.left), translate(n.right)]);
  const isPattern = ts.isArrayLiteralExpression(n.left) || ts.isObjectLiteralExpression(n.left);
  return make(n, "assign", "", [value, ...(isPattern ? parts(n.left) : [translate(n.left)])]);
}

/** @type {(n: import("typescript").PrefixUnaryExpression | import("typescript").PostfixUnaryExpression) => Tree} */
function unary(n) {
  const sign = ts.tokenToString(n.operator);
  if (sign === "-" && ts.isNumericLiteral(n.operand)) return make(n, "literal", sign + n.operand.text);
  const value = make(n, "op", sign, [translate(n.operand)]);
  return sign === "++" || sign === "--" ? make(n, "assign", "", [value, translate(n.operand)]) : value;
}

/** @type {(n: import("typescript").TryStatement) => Tree} */
function attempt(n) {
  let tried = translate(n.tryBlock);
  if (n.catchClause) {
    const { variableDeclaration: error, block: handler } = n.catchClause;
    const caught = error ? [declare(error.name, make(error, "ambient"))] : [];
    tried = make(n, "try", "", [tried, make(handler, "block", "", [...caught, translate(handler)])]);
  }
  return n.finallyBlock ? make(n, "block", "", [tried, translate(n.finallyBlock)]) : tried;
}

/** @type {(n: Syntax) => Tree | undefined} */
function control(n) {
  if (ts.isBlock(n) || ts.isSourceFile(n)) return block(n, n.statements);
  if (ts.isIfStatement(n)) return make(n, "if", "", parts(n));
  if (ts.isReturnStatement(n)) return make(n, "return", "", parts(n));
  if (ts.isThrowStatement(n)) return make(n, "throw", "", parts(n));
  if (ts.isBreakOrContinueStatement(n)) return make(n, "jump");
  if (ts.isTryStatement(n)) return attempt(n);
  if (ts.isWhileStatement(n)) return make(n, "while", "", parts(n));
  if (ts.isDoStatement(n)) return make(n, "while", "", [opaque(n.expression), translate(n.statement)]);
  if (ts.isForStatement(n)) {
    const body = block(n, n.incrementor ? [n.statement, n.incrementor] : [n.statement]);
    const loop = make(n, "while", "", [n.condition ? translate(n.condition) : null, body]);
    return make(n, "block", "", [...(n.initializer ? statement(n.initializer) : []), loop]);
  }
  if (ts.isForOfStatement(n) || ts.isForInStatement(n)) {
    const variables = ts.isVariableDeclarationList(n.initializer) ? n.initializer.declarations.flatMap((d) => names(d.name)) : [translate(n.initializer)];
    return make(n, "loop", "", [translate(n.expression), translate(n.statement), ...variables]);
  }
  if (ts.isSwitchStatement(n)) {
    return make(n, "block", "", [translate(n.expression), make(n, "cases", "", n.caseBlock.clauses.map((c) => block(c, c.statements)))]);
  }
  return undefined;
}

/** @type {(n: Syntax) => Tree} */
function translate(n) {
  if (ts.isIdentifier(n)) return n.text === "undefined" ? make(n, "literal", "null") : make(n, "name", n.text);
  if (ts.isStringLiteralLike(n)) return make(n, "literal", `"${n.text}`);
  if (ts.isNumericLiteral(n)) return make(n, "literal", n.text);
  if (n.kind === K.TrueKeyword || n.kind === K.FalseKeyword || n.kind === K.NullKeyword) return make(n, "literal", ts.tokenToString(n.kind));
  if (n.kind === K.ThisKeyword || n.kind === K.ImportKeyword) return make(n, "name", ts.tokenToString(n.kind));
  if (ts.isPropertyAccessExpression(n)) return make(n, "member", n.name.text, [translate(n.expression)]);
  if (ts.isCallExpression(n) || ts.isNewExpression(n) || ts.isTaggedTemplateExpression(n) || ts.isDecorator(n)) return make(n, "call", "", parts(n));
  if (ts.isExpressionStatement(n) || ts.isParenthesizedExpression(n) || ts.isAssertionExpression(n) || ts.isNonNullExpression(n) || ts.isSatisfiesExpression(n)) {
    return translate(n.expression);
  }
  if (ts.isFunctionLike(n) && "body" in n) return func(n);
  if (ts.isBinaryExpression(n)) return binary(n);
  if (ts.isPrefixUnaryExpression(n) || ts.isPostfixUnaryExpression(n)) return unary(n);
  if (ts.isConditionalExpression(n)) {
    return make(n, "op", "||", [make(n, "op", "&&", [opaque(n.condition), opaque(n.whenTrue)]), opaque(n.whenFalse)]);
  }
  if (ts.isAwaitExpression(n)) return make(n, "op", "await", parts(n));
  if (ts.isArrayLiteralExpression(n) || ts.isObjectLiteralExpression(n)) return make(n, "list", "", parts(n));
  if (ts.isShorthandPropertyAssignment(n)) return translate(n.name);
  if (ts.isPropertyAssignment(n) && !ts.isComputedPropertyName(n.name)) return translate(n.initializer);
  if (ts.isClassLike(n)) return make(n, "op", "class", parts(n).filter((part) => part.Kind !== "name"));
  if (ts.isPropertyDeclaration(n)) return make(n, "op", "field", parts(n).filter((part) => part.Span.start !== n.name.getStart(file)));
  return control(n) ?? make(n, "op", K[n.kind], parts(n));
}

/** @type {(source: {Extension: string, Text: string}) => string} */
function dump({ Extension, Text }) {
  try {
    file = ts.createSourceFile(`test${Extension}`, Text, ts.ScriptTarget.Latest);
    /** @type {import("typescript").DiagnosticWithLocation[]} */
    const [error] = Reflect.get(file, "parseDiagnostics");
    return JSON.stringify(error ? { Problem: ts.flattenDiagnosticMessageText(error.messageText, " "), At: error.start } : { Root: translate(file) });
  } catch (error) {
    if (error instanceof RangeError) return JSON.stringify({ Problem: "it is too deeply nested", At: 0 });
    throw error;
  }
}

for (const source of JSON.parse(require("node:fs").readFileSync(0, "utf8"))) {
  process.stdout.write(`${dump(source)}\n`);
}
