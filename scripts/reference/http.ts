import { fieldsOf, type Schema, typeOf } from "./json-schema.ts";
import { blocks, code, linkTo, sentence, table } from "./markdown.ts";

interface Content {
  description?: string;
  content?: { "application/json"?: { schema: Schema } };
}

interface Operation {
  operationId: string;
  summary: string;
  description?: string;
  security: object[];
  parameters?: { name: string; in: string; required?: boolean; schema: Schema }[];
  requestBody?: Content;
  responses: Record<string, Content>;
}

/** The parts of an OpenAPI document that the page shows. */
export interface OpenApi {
  info: { description: string };
  paths: Record<string, Record<string, Operation>>;
  components: {
    schemas: Record<string, Schema>;
    securitySchemes: Record<string, { description: string }>;
  };
}

function bodyOf(label: string, { content, description }: Content): string {
  const schema = content?.["application/json"]?.schema;
  if (!schema) return `${label}: ${sentence(description?.toLowerCase())}`;
  return blocks(`${label}: ${typeOf(schema)}.`, fieldsOf(schema));
}

function routeOf(at: string, operation: Operation): string {
  const { operationId, security, parameters = [], requestBody, responses } = operation;
  const [needs] = Object.keys(security[0] ?? {});
  const given = (place: string, what: string) => {
    const here = parameters.filter((parameter) => parameter.in === place);
    const properties = Object.fromEntries(here.map(({ name, schema }) => [name, schema]));
    const required = here.filter((each) => each.required).map(({ name }) => name);
    return fieldsOf({ properties, required }, what);
  };
  return blocks(
    `### ${at}`,
    sentence(operation.summary),
    operation.description,
    `Operation: ${code(operationId)}.${needs ? ` Token: ${needs}.` : ""}`,
    given("query", "Query"),
    given("header", "Header"),
    requestBody && bodyOf("Body", requestBody),
    Object.entries(responses)
      .filter(([status]) => status !== "default")
      .map(([status, answer]) => bodyOf(`Answer ${status}`, answer)),
  );
}

/** Every route, and every named object that the routes take and give. */
export function httpPage({ info, paths, components }: OpenApi): string {
  const routes = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({
      at: `${method.toUpperCase()} ${path.replace(/\{(\w+)\}/g, ":$1")}`,
      operation,
    })),
  );
  const tokens = Object.entries(components.securitySchemes);
  return blocks(
    info.description,
    table(
      ["Token", "What it is"],
      tokens.map(([name, { description }]) => [name, sentence(description)]),
    ),
    "## Routes",
    table(
      ["Route", "Summary"],
      routes.map(({ at, operation }) => [linkTo(at), sentence(operation.summary)]),
    ),
    routes.map(({ at, operation }) => routeOf(at, operation)),
    "## Objects",
    Object.entries(components.schemas)
      .sort(([one], [other]) => one.localeCompare(other, "en"))
      .map(([name, schema]) =>
        blocks(`### ${name}`, sentence(schema.description), fieldsOf(schema) || typeOf(schema)),
      ),
  );
}
