# Runs $program on $deno, which may use this folder and the ledger's own paths above it. The paths are
# relative, so no folder's name gets into Deno's lists. The build fills in each {{NAME}}.
export DENO_NO_UPDATE_CHECK=1
# Deno would run the preloads that Yarn and debuggers put there, and they fail in its sandbox.
unset NODE_OPTIONS
reads=. writes=. up=
# Deno knows this folder only by its real name. The name that a link gives it opens nothing more.
linked=$PWD
cd -P . && case $linked in "$PWD" | *,*) ;; *) reads=.,$linked ;; esac
# A hook may run in a submodule or a nested clone, and then needs the ledger around that.
at_top() {
  [ -f "$up.git" ] || [ -f "$up.git/HEAD" ] || return
  [ "$1" = hook ] || return 0
  [ -f "$up.git" ] && read -r pointer <"$up.git" || pointer=
  case ${pointer%/*} in *"/worktrees") ;; *) outside=1 && false ;; esac
}
outside=
until at_top "${1-}" || [ ! -d "$up.." ] || [ "$up." -ef "$up.." ]; do
  up=../$up
  [ -e "$up.decisions" ] || { [ -z "$outside" ] && [ -e "$up.git" ]; } || continue
  for name in {{READ}}; do reads=$reads,$up$name; done
  for name in {{WRITE}}; do writes=$writes,$up$name; done
  # The ledgers that the config extends may lie anywhere in the repository.
  [ -f "$up{{CONFIG}}" ] && while read -r line || [ -n "$line" ]; do
    case $line in //*) ;; *'"extends"'*) reads=$reads,$up. ;; esac
  done <"$up{{CONFIG}}"
done

case ${1-} in
  {{AGENTS_COMMANDS}}) ;;
  *)
    # A person's command may also use the other worktrees' ledgers, and git's objects. The program finds those.
    if [ -f "$up.git" ] || [ -d "$up.git/worktrees" ] || [ -f "$up.git/objects/info/alternates" ]; then
      more=$("$deno" run -q --no-config --no-npm --allow-read "$program" --print-grant "$@" </dev/null)
      [ -n "$more" ] && reads=$reads,${more%,,*} writes=$writes,${more#*,,}
    fi
    ;;
esac
exec "$deno" run -q --no-config --no-npm --allow-read="$reads" --allow-write="$writes" \
  {{OTHER_FLAGS}} "$program" "$@"
