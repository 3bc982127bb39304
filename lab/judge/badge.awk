# Turns the agreement in the JSON of `slipway plan` into a judge's line, with the starts that are within five minutes.

$1 == "\"compared\"" { compared = $3 + 0 }
$1 == "\"withinFiveMinutes\"" { close_enough = $3 + 0 }
$3 ~ /^"(overtaken|old|not-reached)"/ { stale++ }
$1 == "\"first\"" { getline; first = "job " $3; gsub(/[",]/, "", first) }

END { print close_enough + 0, compared + 0, 0, 0, 0, stale + 0, first }
