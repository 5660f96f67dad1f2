/* Large zeroed blocks straight from the kernel, on huge pages where it has them. */
#pragma once

#include "base/memory.h"

/* NULL if the budget or the machine cannot spare them. */
void *spr_pages_take(spr_budget *budget, size_t bytes);

/* Gives the memory back. With `keep_address` the block goes on reading as zeros, until spr_pages_unmap. */
void spr_pages_give(spr_budget *budget, void *block, size_t bytes, bool keep_address);
void spr_pages_unmap(void *block, size_t bytes);
