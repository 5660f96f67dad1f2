#include "base/watch.h"

#include "base/clock.h"

void spr_watch_look(spr_watch *watch) {
    watch->looks += 1 + (uint64_t)(-watch->fuel) / SPR_FUEL_PER_LOOK;
    watch->fuel = SPR_FUEL_PER_LOOK;
    if (watch->last_look && watch->looks >= watch->last_look) spr_watch_stop(watch, SPR_STOP_INTERNAL);
    if (watch->deadline != 0 && spr_now() >= watch->deadline) spr_watch_stop(watch, SPR_STOP_TIME);
    if (watch->poll && watch->stop == SPR_RUNNING) watch->poll(watch->context, watch);
}
