"""Find out whether a vLLM server shows its model a request's tools. It does not say when not."""

import httpx

TOOLS_CURE = (
    "Start the server with `alme serve MODEL --tools`, or with vLLM's own "
    "--enable-auto-tool-choice and --tool-call-parser, and a --chat-template that has tools."
)
_SECONDS = 20
_TOOL = {"type": "function", "function": {"name": "probe", "description": "Does nothing."}}


def drops_tools(base_url: str, api_key: str | None) -> bool:
    """Whether a prompt has no more tokens with a tool than without. Nothing is generated.

    False for a server that cannot be asked, such as one that is not vLLM.
    """
    root = base_url.rstrip("/").removesuffix("/v1")
    headers = {"Authorization": f"Bearer {api_key}"} if api_key else {}
    request = {"messages": [{"role": "user", "content": "Hello."}]}
    try:
        with httpx.Client(base_url=root, headers=headers, timeout=_SECONDS) as client:
            client.get("/version").raise_for_status()
            without, with_tool = (
                client.post("/tokenize", json=body).json()["count"]
                for body in (request, {**request, "tools": [_TOOL]})
            )
    except (httpx.HTTPError, httpx.InvalidURL, KeyError, TypeError, ValueError):
        return False
    return bool(with_tool == without)
