# Turns the examples of an mdoc page into the calls that manual.sh describes.

function quoted(text) {
    gsub(/'/, "'\"'\"'", text)
    return "'" text "'"
}

function plain(text) {
    gsub(/\\&/, "", text)
    gsub(/\\\(aq/, "'", text)
    gsub(/\\\(ga/, "`", text)
    gsub(/\\\(dq/, "\"", text)
    gsub(/\\-/, "-", text)
    gsub(/\\e/, "\\", text)
    return text
}

function end_command(    status) {
    if (command == "")
        return

    status = match(command, /# exits [0-9]+$/) ? substr(command, RSTART + 8) : 0
    print "example " status " " quoted(command) expected
    command = expected = ""
}

function refuse_unrun() {
    if (is_command_page && section == "EXAMPLES")
        print "echo " quoted("this example would not run: " $0) " && exit 1"
}

$1 == ".Dt" { is_command_page = $3 == 1 }
$1 == ".Sh" { section = $2 }
$1 == ".Dl" { refuse_unrun() }
$1 == ".\\\"" && $2 == "needs" { print "needs " $3 }
$1 == ".\\\"" && $2 == "saved" { file = $4 }

$1 == ".Ed" {
    end_command()
    if (file != "")
        print "printf %s " quoted(content) " >" quoted(file)
    file = content = in_display = ""
}

in_display {
    line = plain($0)

    if (file != "") {
        content = content line "\n"
    } else if (command ~ /(\\|\||&&)$/) {
        command = command "\n" line
    } else if (line ~ /^\$ /) {
        end_command()
        command = substr(line, 3)
    } else if (command == "") {
        refuse_unrun()
    } else if (line !~ /^ *(\.\.\.)?$/) {
        expected = expected " " quoted(line)
    }
}

$1 == ".Bd" && $2 == "-literal" { in_display = 1 }
