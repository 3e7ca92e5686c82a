# Completion for parapet and parapet-server, which work out the words themselves.

function __parapet_complete
    set -l words (commandline -opc)
    set -l typed (commandline -ct)
    set -l offers ($words[1] --complete $words[2..] "$typed" 2>/dev/null)
    if test "$offers" = :files
        set -l option (string match -r -- '^--[^=]*=' "$typed")
        string join \n -- "$option"(__fish_complete_path (string replace -r -- '^--[^=]*=' '' "$typed"))
    else
        string join \n -- $offers
    end
end

for program in parapet parapet-server
    complete --erase --command $program
    complete --command $program --no-files --arguments '(__parapet_complete)'
end
