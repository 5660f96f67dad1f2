/* What the infinitesimals in a canonical form weigh, and what is left without them. */
#pragma once

#include "solver/plain/values/forms.h"

/* Whether, wherever play leads, both players can move or neither can. */
bool spr_plain_is_all_small(spr_plain_forms *forms, spr_plain_form g);

/* NULL unless the form is all-small. */
spr_plain_form spr_plain_atomic_weight(spr_plain_forms *forms, spr_plain_form g);

/* Whether the difference of the two is infinitesimal. */
bool spr_plain_are_close(spr_plain_forms *forms, spr_plain_form g, spr_plain_form h);

/* The reduced canonical form of Grossman and Siegel: the simplest game that is infinitely close. */
spr_plain_form spr_plain_reduced(spr_plain_forms *forms, spr_plain_form g);
