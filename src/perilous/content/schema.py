"""The JSON Schema of a pack's files, with which an editor checks and completes them."""

import json
from functools import cache

from perilous.content.pack import Pack

SCHEMA_FILE = "pack.schema.json"


@cache
def pack_schema() -> str:
    schema = Pack.model_json_schema()
    # Only one file of a folder gives the id and the name.
    del schema["required"]
    head = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "A file of a Perilous pack"}
    return json.dumps(schema | head, indent=1, sort_keys=True) + "\n"
