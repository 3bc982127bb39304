# shellcheck shell=bash
# shellcheck disable=SC2154,SC2012 # The caller sets the arrays, and the listing is only summed.
# Starts Slipway, after naming any system library or font that it would fail without.
# The launcher of a checkout and that of the portable archive both source this file; a native package takes its options.

# What a distribution's own Java draws with. Temurin has its own copies.
distribution_libraries=(libharfbuzz.so.0:libharfbuzz0b libjpeg.so:libjpeg62-turbo liblcms2.so.2:liblcms2-2)

# The JVM's own warnings would go to standard output, into the CSV.
java_options=(-XX:+IgnoreUnrecognizedVMOptions -Xlog:disable -XX:MaxRAMPercentage=60)
# The learner of the backtest is a native library.
java_options+=(--enable-native-access=ALL-UNNAMED)
# With its usual inlining, the compiler takes as much CPU time as the work of a command. The window repays it.
command_options=(-XX:FreqInlineSize=50 -XX:InlineSmallCode=500)
window_options=(
  --enable-native-access=javafx.graphics --sun-misc-unsafe-memory-access=allow
  # JavaFX keeps every texture that it has drawn into softly, which by default means for hours.
  -XX:SoftRefLRUPolicyMSPerMB=1
  # The start runs much code a few thousand times. That is compiled plainly, and only busier code is optimised.
  -XX:C1MaxInlineSize=10 -XX:C1InlineStackLimit=3 -XX:C1MaxInlineLevel=3
  -XX:Tier4InvocationThreshold=100000 -XX:Tier4MinInvocationThreshold=12000
  -XX:Tier4CompileThreshold=300000 -XX:Tier4BackEdgeThreshold=800000
)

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
  [[ $OSTYPE == linux* ]] || return 0
  missing=$(missing_libraries libfreetype.so.6:libfreetype6 "$@"; missing_fonts)
  [ -z "$missing" ] && return 0
  echo "slipway: $what needs what this system lacks: $(cut -d' ' -f1 <<<"$missing" | paste -sd' ' -)" >&2
  echo "On Debian or Ubuntu: sudo apt-get install $(cut -d' ' -f2 <<<"$missing" | paste -sd' ' -)" >&2
  exit 1
}

# Adds to the caller's flags an archive of the classes that the window loads, which shortens its start.
# The first start of a build lists those classes, and has the archive made in the background.
archive_window_classes() {
  local java=$1 libraries=$2 build cache
  cache=${XDG_CACHE_HOME:-${HOME:-}/.cache}/slipway/$(cksum <<<"$java $libraries" | cut -d' ' -f1)
  build=$cache/$(ls -lL --full-time "$(command -v "$java")" "$libraries"/slipway-*.jar 2>/dev/null | cksum | cut -d' ' -f1)
  if [ -s "$build/classes.jsa" ]; then
    flags+=(-XX:SharedArchiveFile="$build/classes.jsa")
  elif [ -z "$(find "$build" -maxdepth 0 -mmin -5 2>/dev/null)" ] && rm -rf "$cache" && mkdir -p "$build" 2>/dev/null; then
    (
      sleep 12
      sed '$d' "$build/loaded" >"$build/wanted" # The last line may be half written.
      nice "$java" "${java_options[@]}" "${flags[@]}" -Xshare:dump -XX:SharedClassListFile="$build/wanted" \
        -XX:SharedArchiveFile="$build/draft" -cp "$libraries/*" && mv "$build/draft" "$build/classes.jsa"
    ) </dev/null >/dev/null 2>&1 &
    flags+=(-XX:DumpLoadedClassList="$build/loaded")
  fi
}

# launch JAVA LIBRARIES ARGUMENT...; the caller sets the arrays window_flags and command_flags.
launch() {
  local java=$1 libraries=$2 flags=("${command_flags[@]}" "${command_options[@]}")
  shift 2
  # These subcommands cannot do without an input or -o. With neither, the word is the name of something to open.
  if [[ -e ${1:-} && "$*" =~ ^(capture|compare|forecast|backtest|replay|advise|sweep|tune|maintain|purchase|export|report)$ ]] ||
    [[ ${1:-} == capture && -e capture && ! " $*" =~ \ (-o|--output|-h|--help|--ssh) ]]; then
    set -- "./$1" "${@:2}"
  fi
  case ${1:-} in
    inspect | plan | simulate | why | steps | slips | idle | doctor | convert | hosts | -h | --help | -V | --version) ;;
    compare | forecast | backtest | replay | advise | sweep | tune | maintain | purchase) ;;
    export | report | capture | lessons | generate | completion) ;;
    render)
      if [ -e "$(dirname "$(readlink -f "$(command -v "$java")")")/../lib/libfreetype.so" ]; then distribution_libraries=(); fi
      require_system render "${distribution_libraries[@]}"
      ;;
    *)
      if [ -n "${DISPLAY:-}" ] || [[ $OSTYPE != linux* ]]; then
        require_system "the window" libgtk-3.so.0:libgtk-3-0 libpangoft2-1.0.so.0:libpangoft2-1.0-0 \
          libXtst.so.6:libxtst6 libXxf86vm.so.1:libxxf86vm1 libGL.so.1:libgl1
        flags=("${window_flags[@]}" "${window_options[@]}")
        if [[ $OSTYPE == linux* ]]; then archive_window_classes "$java" "$libraries"; fi
      fi
      ;;
  esac
  # Java names files in the locale's encoding, and in plain ASCII cannot open a path with an accent.
  if [[ $OSTYPE == linux* && $(locale charmap 2>/dev/null) == ANSI_X3.4-1968 ]]; then export LC_ALL=C.UTF-8; fi
  exec "$java" "${java_options[@]}" "${flags[@]}" -cp "$libraries/*" org.slipway.app.Main "$@"
}
