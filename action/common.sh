# Each step that runs plainly sources this. It gives $plainly, and the last arguments in $paths.

export LD_LIBRARY_PATH=${PYTHON%/*/*}/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}
plainly=$RUNNER_TEMP/plainly/bin/plainly
paths=(--)
while read -r path; do
  [ -z "$path" ] || paths+=("$path")
done <<<"$PATHS"
