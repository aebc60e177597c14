"""The JSON Schema of a saved analysis, made from the classes that write it."""

import json

import msgspec

from glossator.analysis import FORMAT_VERSION, Analysis


def render() -> str:
    schema = msgspec.json.schema(Analysis)
    classes = schema["$defs"]
    for described in classes.values():
        if "description" in described:  # Python versions indent a docstring differently.
            described["description"] = " ".join(described["description"].split())
    analysis = classes.pop("Analysis")
    analysis["properties"]["format_version"] = {"const": FORMAT_VERSION}
    analysis["required"].insert(0, "format_version")
    whole = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **analysis,
        "$defs": classes,
    }
    return json.dumps(whole, indent=2, ensure_ascii=False) + "\n"
