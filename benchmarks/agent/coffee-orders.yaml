system: |
  On file for this caller: their usual {slot} is {value}.
  Which drink does the caller want?
