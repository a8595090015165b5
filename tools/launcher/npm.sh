# Finds the npm package's program and Deno, with no Node and no install script.
self=$(command -p readlink -f -- "$0" 2>/dev/null || readlink -f -- "$0") || exit
package=${self%/dist/command}
program=$package/dist/decisionctl.js
# Deno's packages lie inside a global package, and beside a local one.
for deno in "$package"/node_modules/@deno/*"/deno" "$package"/../@deno/*"/deno"; do
  [ -x "$deno" ] && break
done
[ -x "$deno" ] || exec node "$package/tools/launcher/node.js" "$@"
