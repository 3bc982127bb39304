# shellcheck shell=bash
# Starts Slipway, after naming any system library or font that it would fail without.
# The launcher of a checkout and that of the portable archive both source this file.

# Each argument is LIBRARY:DEBIAN_PACKAGE. Prints a line for each one that the loader does not know.
missing_libraries() {
  local known entry
  known=$(PATH=$PATH:/sbin:/usr/sbin ldconfig -p 2>/dev/null) || return 0
  for entry in "$@"; do
    [[ $known == *"${entry%:*}"* ]] || echo "${entry%:*} ${entry#*:}"
  done
}

missing_fonts() {
  if ! command -v fc-list >/dev/null; then
    echo "fontconfig fontconfig"
  elif [ -z "$(fc-list)" ]; then
    echo "fonts fonts-dejavu-core"
  fi
}

# require_system WHAT LIBRARY:PACKAGE...
require_system() {
  local what=$1 missing
  shift
  [ "$(uname)" = Linux ] || return 0
  missing=$(missing_libraries libfreetype.so.6:libfreetype6 libharfbuzz.so.0:libharfbuzz0b "$@"; missing_fonts)
  [ -z "$missing" ] && return 0
  echo "slipway: $what needs what this system lacks: $(cut -d' ' -f1 <<<"$missing" | paste -sd' ' -)" >&2
  echo "On Debian or Ubuntu: sudo apt-get install $(cut -d' ' -f2 <<<"$missing" | paste -sd' ' -)" >&2
  exit 1
}

# launch JAVA LIBRARIES ARGUMENT...; the caller sets the arrays window_flags and command_flags.
# shellcheck disable=SC2154
launch() {
  local java=$1 libraries=$2
  # A command is over in seconds. With its usual inlining, the compiler takes as much CPU time as the work itself.
  local flags=("${command_flags[@]}" -XX:FreqInlineSize=50 -XX:InlineSmallCode=500)
  shift 2
  case ${1:-} in
    inspect | plan | simulate | why | steps | slips | idle | doctor | convert | hosts | -h | --help | -V | --version) ;;
    compare | forecast | advise | sweep | export | capture | lessons | generate) ;;
    render) require_system render libjpeg.so:libjpeg62-turbo liblcms2.so.2:liblcms2-2 ;;
    *)
      if [ -n "${DISPLAY:-}" ] || [ "$(uname)" != Linux ]; then
        require_system "the window" libgtk-3.so.0:libgtk-3-0 libpangoft2-1.0.so.0:libpangoft2-1.0-0 \
          libXtst.so.6:libxtst6 libXxf86vm.so.1:libxxf86vm1 libGL.so.1:libgl1
        flags=("${window_flags[@]}" --enable-native-access=javafx.graphics --sun-misc-unsafe-memory-access=allow)
      fi
      ;;
  esac
  # The JVM's own warnings would go to standard output, into the CSV.
  exec "$java" -XX:+IgnoreUnrecognizedVMOptions -Xlog:disable -XX:MaxRAMPercentage=60 "${flags[@]}" \
    -cp "$libraries/*" org.slipway.app.Main "$@"
}
