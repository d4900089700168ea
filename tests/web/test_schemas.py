"""Each reply is what openapi.json says, with no key more or less."""

import pytest

from tests.web.test_bad_requests import ARMY, DESIGN, GOOD, UNIT

TYPES = {
    "string": str,
    "integer": int,
    "number": int | float,
    "boolean": bool,
    "null": type(None),
    "array": list,
    "object": dict,
}


def misfits(value, schema, named, path=""):
    if "$ref" in schema:
        schema = named[schema["$ref"].split("/")[-1]]
    if "anyOf" in schema:
        return min((misfits(value, each, named, path) for each in schema["anyOf"]), key=len)
    if not isinstance(value, TYPES.get(schema.get("type"), object)):
        return [f"{path} is no {schema['type']}"]
    if value not in schema.get("enum", [value]):
        return [f"{path} cannot be {value}"]
    if "required" in schema and set(value) != set(schema["required"]):
        return [f"{path} differs in {set(value) ^ set(schema['required'])}"]
    if "properties" in schema:
        inner = [(value[key], each, key) for key, each in schema["properties"].items()]
    elif "prefixItems" in schema:
        inner = [(*pair, "") for pair in zip(value, schema["prefixItems"], strict=True)]
    else:
        inner = [(item, schema["items"], "") for item in value] if "items" in schema else []
    return [m for item, each, key in inner for m in misfits(item, each, named, f"{path}.{key}")]


@pytest.fixture
def ask(server):
    api = server.get("/api/v1/openapi.json").json()

    def ask(route, *parts, **sent):
        method, path = route.split()
        names = [name[1:-1] for name in path.split("/") if name.startswith("{")]
        filled = path.format(**dict(zip(names, parts, strict=True)))
        reply = server.request(method, f"/api/v1/{filled}", **sent)
        described = api["paths"][f"/api/v1/{path}"][method.lower()]["responses"]
        schema = described[str(reply.status_code)]["content"]["application/json"]["schema"]
        assert schema
        assert misfits(reply.json(), schema, api["components"]["schemas"]) == []
        return reply.json()

    return ask


def test_the_functions(ask):
    for name in sorted(GOOD.keys() - {"export"}):
        ask(f"POST {name}", json=GOOD[name])
    ask("POST odds", json={"attacker": UNIT})
    ask("POST upload", content='game = "arcana"\nunits = ["5 March Spears"]')
    ask("POST battle/game", json={"a": ARMY, "b": ARMY, "seed": 1, "number": 1})
    ask("GET games")


def test_the_jobs(ask, server):
    units = [UNIT, "2 March Swords"]
    for name, body in {
        "battle": {"a": ARMY, "b": ARMY},
        "matrix": {"units": units},
        "balance": {"units": units[:1], "against": units[1:], "stats": False},
    }.items():
        job = server.finished(ask(f"POST {name}", json=body))
        assert ask("GET jobs/{id}", job["id"])["result"]
    ask("POST jobs/{id}/cancel", job["id"])
    ask("GET jobs")


def test_the_files(ask):
    saved = ask("PUT files/{file}", "a.toml", json={"record": DESIGN})
    deleted = ask("DELETE files/{file}", "a.toml", params={"version": saved["version"]})
    ask("PUT house/{game}", "arcana", json={"settings": {"evasion": 2}})
    ask("GET files")
    ask("POST deleted/{id}/restore", deleted["id"])


def test_no_schema_is_named_after_a_module(server):
    """pydantic does that if two results have one name. Rename one of them."""
    names = server.get("/api/v1/openapi.json").json()["components"]["schemas"]
    assert [name for name in names if "warwright" in name] == []
