#compdef parapet parapet-server

local line
local -a offers
for line in ${(f)"$(${~words[1]} --complete "${(@Q)words[2,CURRENT]}" 2>/dev/null)"}; do
    if [[ $line == :files ]]; then
        compset -P '--*='
        _files
        return
    fi
    offers+=("${${line/$'\t'/:}%:}")
done
_describe parapet offers
