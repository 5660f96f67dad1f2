/* The parameters of a game, as the command line and a stored question write them. */
#include <ctype.h>

#include "solver/games/own/mover.h"

const char *spr_own_read_parameters(spr_own_rules *rules, const spr_named_texts *given, spr_error *error) {
    for (unsigned i = 0; i < rules->parameter_count; i++) {
        const spr_parameter *parameter = &rules->game.parameters[i];
        const char *text = spr_named_text_find(given, parameter->name);
        if (!text) continue;
        char *end = NULL;
        long long value = strtoll(text, &end, 10);
        if (!isdigit((unsigned char)text[*text == '-']) || *end || value < parameter->least ||
            value > parameter->most) {
            spr_error_set(error, SPR_BAD_INPUT, "--%s '%.100s': %s takes a whole number from %d to %d",
                          parameter->name, text, rules->game.name, parameter->least, parameter->most);
            return parameter->name;
        }
        rules->parameters[i] = (int)value;
    }
    return NULL;
}

/* A usual value is written too, since another build of the program may have another. */
void spr_own_write_parameters(const spr_own_rules *rules, spr_bytes *text) {
    for (unsigned i = 0; i < rules->parameter_count; i++)
        spr_bytes_printf(text, " --%s %d", rules->game.parameters[i].name, rules->parameters[i]);
}
