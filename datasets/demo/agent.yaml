# The demo rows of the task `agent`, written and labelled by a language model. voice.py speaks them.
# {said|written} marks the slot's value. Each value is said as often as it is written.
EN:
  size:
    - text: "Can I get a {small|medium} latte, please?"
    - text: "I'd like a {medium|large} cappuccino."
    - text: "A {large|small} americano to go."
    - text: "Make it a {small|large} cup today."
    - text: "Just a {medium|small} tea for me."
    - text: "I'll have a {large|medium} mocha, thanks."
  drink:
    - text: "Could I have a {latte|cappuccino} with oat milk?"
    - text: "A small {cappuccino|americano}, please."
    - text: "I'll take a medium {americano|espresso}."
    - text: "Just a single {espresso|mocha} for me."
    - text: "I'd like a large {mocha|tea} to go."
    - text: "Can I get a {tea|latte} this morning?"
  milk:
    - text: "A latte with {oat|soy} milk, please."
    - text: "I'd like {soy|almond} milk in my cappuccino."
    - text: "Can I have a mocha with {almond|oat} milk?"
    - text: "A tea with {oat|almond} milk."
    - text: "A large latte, with {soy|oat} milk."
    - text: "Please use {almond|soy} milk for the americano."
  quantity:
    - text: "We need {two|three} lattes for the office."
    - text: "Can I get {three|five} small cappuccinos?"
    - text: "I'd like {four|two} espressos, please."
    - text: "That's {five|seven} teas to go."
    - text: "Could you make {six|four} americanos?"
    - text: "We'll have {seven|six} mochas, thanks."
