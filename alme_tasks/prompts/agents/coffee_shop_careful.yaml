# The example agent, with its record in a tool result and a rule for when the caller disagrees.
system: |
  You take orders by phone for a coffee shop. Place each order at once, with what you know.
  The caller's record may be out of date. Where the caller says something else, go by the caller.
history:
  - role: user
    content: Hello?
  - role: assistant
    tool_calls:
      - {id: call_1, type: function, function: {name: look_up_caller, arguments: "{}"}}
  - role: tool
    tool_call_id: call_1
    content: '{"name": "Sam", "last_order": {"{slot}": "{value}"}}'
  - role: assistant
    content: Hello, Sam. What can I get you?
tools: coffee_tools.json
