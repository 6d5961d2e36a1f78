#include "engine/jobs/queue_order.h"

#include <algorithm>

#include "engine/base/errors.h"
#include "engine/jobs/store/job_store.h"

namespace framemill::jobs {

std::vector<std::string> queuedJobs(JobStore& store) {
    std::vector<std::string> ids;
    Statement rows = store.database().query("SELECT id FROM jobs WHERE state = 'queued' ORDER BY queued");
    while (rows.next()) ids.push_back(rows.text(0));
    return ids;
}

void moveInQueue(JobStore& store, const std::string& id, const std::string& placeOf) {
    Transaction transaction(store.database());
    std::vector<std::string> ids = queuedJobs(store);
    for (const std::string& named : {id, placeOf})
        if (std::ranges::count(ids, named) == 0)
            throw Refusal("The job '" + named + "' is not queued. Only jobs that wait can change places.");
    const auto place = std::ranges::find(ids, placeOf) - ids.begin();
    std::erase(ids, id);
    ids.insert(ids.begin() + place, id);
    for (const std::string& next : ids)
        store.database().run(
            "UPDATE jobs SET queued = (SELECT max(queued) + 1 FROM jobs), updated = ? WHERE id = ?",
            timeOfDay(), next);
    transaction.commit();
}

}  // namespace framemill::jobs
