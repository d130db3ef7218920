system: |
  On file for this caller: their {slot} is {value}.
  Which postcode did the caller give?
