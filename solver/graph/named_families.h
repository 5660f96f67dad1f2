/* The named families, such as cycle(n). solver/graph/constructions.h measures and builds them. */
#pragma once

#include "base/names.h"
#include "solver/graph/draft.h"

/* A view of spr_construction. */
spr_names spr_named_families(void);
