/* A guess at how much work geng has with a class, which decides how many pieces the class is cut into. */
#pragma once

#include "io/graphs/geng_class.h"

/* Roughly how many graphs geng looks at. The guess leans low, since too few pieces cost less than too many,
 * and it is the same on every machine. The class must not be plainly empty. */
double spr_geng_effort(unsigned order, spr_geng_class class);
