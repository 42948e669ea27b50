"""The part of JSON Schema that OpenAI, Azure, Ollama and vLLM all take: str, int, Literal, list, None and objects."""

_KEYWORDS = {
    *("type", "properties", "required", "additionalProperties", "items", "enum", "const", "anyOf"),
    *("$ref", "$defs", "title", "description"),
}
_TYPES = {"object", "array", "string", "integer", "null"}
_MOST_LEVELS = 5
_MOST_PROPERTIES = 100


def faults(schema):
    """Each way in which a schema, as it is sent, leaves that subset."""
    found = [] if schema.get("type") == "object" else ["the root is not an object"]
    properties = 0

    def walk(node, path, level):
        nonlocal properties
        found.extend(f"{path} uses {keyword}" for keyword in node.keys() - _KEYWORDS)
        if level > _MOST_LEVELS:
            found.append(f"{path} is nested too deeply")
        elif "$ref" in node:
            walk(schema["$defs"][node["$ref"].rpartition("/")[2]], path, level)
        elif "anyOf" in node:
            for option in node["anyOf"]:
                walk(option, path, level)
        elif node.get("type") not in _TYPES:
            found.append(f"{path} has type {node.get('type')}")
        elif node["type"] == "array":
            walk(node.get("items", {}), f"{path}[]", level)
        elif node["type"] == "object":
            fields = node.get("properties", {})
            properties += len(fields)
            if node.get("additionalProperties") is not False or set(node.get("required", ())) != set(fields):
                found.append(f"{path} has optional or extra properties")
            for name, child in fields.items():
                walk(child, f"{path}.{name}", level + 1)

    walk(schema, "$", 1)
    return found + ["too many properties"] * (properties > _MOST_PROPERTIES)
