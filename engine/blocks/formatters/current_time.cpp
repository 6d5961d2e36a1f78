#include <chrono>

#include <fmt/format.h>

#include "engine/workflow/block.h"

namespace framemill::blocks {
namespace {

const std::chrono::time_zone* findZone(const std::string& name) {
    try {
        return std::chrono::locate_zone(name);
    } catch (const std::runtime_error&) {
        throw FieldError("timezone",
                         fmt::format("there is no time zone '{:.80}'. Use a name such as 'UTC' or "
                                     "'Asia/Seoul'.",
                                     name));
    }
}

struct CurrentTime {
    std::string zone = "UTC";

    void fields(Fields& f) {
        f("timezone", zone, {.help = FM_TR("block", "A time zone, such as Europe/Berlin.")});
    }

    void check(const Services&) const { findZone(zone); }

    struct Output {
        Value timestamp;
        std::string isoText;
        std::string date;
        std::string time;
        void fields(Fields& f) {
            f("timestamp", timestamp,
              {.help = FM_TR("block", "The moment, which is written in UTC."), .kinds = kind::timestamp});
            f("iso_string", isoText, {.help = FM_TR("block", "The moment in the time zone, in ISO 8601.")});
            f("date", date, {.help = FM_TR("block", "The local date, as 2025-03-25.")});
            f("time", time, {.help = FM_TR("block", "The local time, as 13:05:00.")});
        }
    };

    Output run(Call& call) const {
        using namespace std::chrono;
        const Timestamp now{call.input().video().timestamp};
        const seconds offset = findZone(zone)->get_info(sys_time(microseconds(now.microseconds))).offset;
        std::string text = toIsoText({now.microseconds + microseconds(offset).count()});
        const int64_t offsetMinutes = abs(duration_cast<minutes>(offset)).count();
        text.resize(text.rfind('+'));
        text += fmt::format("{}{:02}:{:02}", offset < 0s ? '-' : '+', offsetMinutes / 60, offsetMinutes % 60);
        const size_t dateEnd = text.find('T');
        return {now, text, text.substr(0, dateEnd), text.substr(dateEnd + 1, 8)};
    }
};

}  // namespace

void addCurrentTime(BlockRegistry& registry) {
    addBlock<CurrentTime>(
        registry,
        {.type = "roboflow_core/current_time",
         .title = FM_TR("block", "Current Time"),
         .help = FM_TR("block", "Gives the time of the frame, or of the image's file. No clock is read.")});
}

}  // namespace framemill::blocks
