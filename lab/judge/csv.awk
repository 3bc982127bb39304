# Splits a line of CSV into row, by the names in the header. Returns 0 for the header itself.
function read_row(line, row,    count, value) {
  for (count = 1; line != ""; count++) {
    match(line, /^("([^"]|"")*"|[^,]*)/)
    value = substr(line, 1, RLENGTH)
    line = substr(line, RLENGTH + 2)
    gsub(/^"|"$/, "", value)
    if (FNR == 1) column[count] = value
    else row[column[count]] = value
  }
  return FNR > 1
}
