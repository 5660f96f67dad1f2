#include "io/print/shell.h"

static const char plain[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-+=.,:/%@";

static bool is_control(char c) { return (unsigned char)c < ' ' || c == '\x7f'; }

bool spr_has_control_character(const char *word, size_t length) {
    for (size_t i = 0; i < length; i++)
        if (is_control(word[i])) return true;
    return false;
}

void spr_quote_for_shell(const char *word, size_t length, spr_bytes *line) {
    bool quoted = !length || strspn(word, plain) < length;
    if (quoted) spr_bytes_put_char(line, '\'');
    for (size_t i = 0; i < length; i++) {
        if (word[i] == '\'') spr_bytes_put_text(line, "'\\'");
        spr_bytes_put_char(line, word[i]);
    }
    if (quoted) spr_bytes_put_char(line, '\'');
}

void spr_quote_for_bash(const char *word, size_t length, spr_bytes *line) {
    if (!spr_has_control_character(word, length)) {
        spr_quote_for_shell(word, length, line);
        return;
    }
    spr_bytes_put_text(line, "$'");
    for (size_t i = 0; i < length; i++) {
        if (is_control(word[i]) || word[i] == '\'' || word[i] == '\\')
            spr_bytes_printf(line, "\\%03o", (unsigned)word[i]);
        else
            spr_bytes_put_char(line, word[i]);
    }
    spr_bytes_put_char(line, '\'');
}

void spr_quote_for_sbatch(const char *word, spr_bytes *line) {
    bool quoted = !*word || word[strspn(word, plain)];
    if (quoted) spr_bytes_put_char(line, '"');
    for (; *word; word++) {
        if (*word == '"' || *word == '\\') spr_bytes_put_char(line, '\\');
        spr_bytes_put_char(line, *word);
    }
    if (quoted) spr_bytes_put_char(line, '"');
}

void spr_quote_command(const char *const *words, size_t count, spr_bytes *line) {
    spr_bytes_put_text(line, "sprague");
    for (size_t i = 0; i < count; i++) {
        spr_bytes_put_char(line, ' ');
        spr_quote_for_shell(words[i], strlen(words[i]), line);
    }
}
