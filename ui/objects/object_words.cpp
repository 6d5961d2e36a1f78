#include "ui/objects/object_words.h"

#include <QLocale>

#include "ui/base/text.h"

namespace framemill::ui {

QString ObjectWords::caveat(const results::objects::Caveat& caveat) {
    using Kind = results::objects::Caveat::Kind;
    const int count = pluralOf(caveat.count);
    switch (caveat.kind) {
    case Kind::JobIncomplete: return tr("The job has files left. This is what it has done so far.");
    case Kind::Failures: return tr("The job had %Ln failure(s). What failed is not counted.", nullptr, count);
    case Kind::DoubtfulInputs:
        return tr(
            "%Ln file(s) could not be seen properly, being cut off, blank or skipped, so more may be there.",
            nullptr, count);
    case Kind::UnreadableLines: return tr("%Ln damaged result(s) could not be counted.", nullptr, count);
    case Kind::UnreadableInputs:
        return tr("%Ln file(s) could not be read, so times and positions are missing.", nullptr, count);
    case Kind::UntrackedVideos:
        return tr(
            "In %Ln video(s) nothing is tracked, so only the most that one frame shows is counted. To "
            "count each object that passes, use a Workflow with a tracker.",
            nullptr, count);
    case Kind::VideosWithoutPaths:
        return tr(
            "In %Ln video(s) no track is in two frames, so none crosses a line. Add the tracker's "
            "detections to the Workflow's outputs.",
            nullptr, count);
    case Kind::UnplacedObjects:
        return tr("%Ln object(s) without a position went uncounted, since an area of interest is set.",
                  nullptr, count);
    case Kind::IdleCorrections:
        return tr("%Ln correction(s) of files that have changed or have no results went unused.", nullptr,
                  count);
    case Kind::ShapesBeyondRows:
        return tr(
            "%Ln line(s) or zone(s) cannot be counted in full, since the job kept only the objects inside "
            "its "
            "own zone. Run it again with the tracker's detections as the output all_tracks, as the template "
            "Time in a zone has them.",
            nullptr, count);
    case Kind::TimesFromUtc:
        return tr(
            "The times of %Ln video(s) are stored in UTC, and are shown in this computer's time zone. If the "
            "camera stood in another, set its clock.",
            nullptr, count);
    case Kind::TimesWithoutZone:
        return tr(
            "The times of %Ln video(s) are shown as stored, and may be local time or UTC. Check one, and set "
            "the camera's clock if it is off.",
            nullptr, count);
    case Kind::CopiedInputs:
        return tr("In %Ln file(s) with the same contents as another, objects count again: %1. To count them "
                  "once, remove the copies and restart the job with all files, which keeps your corrections.",
                  nullptr, count)
            .arg(toQString(caveat.inputs));
    case Kind::EditedRows:
    case Kind::VideosWithoutShapes:
    case Kind::CrowdedInputs:
    case Kind::IdleClocks:
    case Kind::UnplacedPhotos:
    case Kind::StackedMaps:
    case Kind::MergedOnMaps: break;
    }
    // The report's words suit the window too.
    return toQString(caveat.text(results::Wording(QLocale().language() == QLocale::Korean ? "ko" : "en")));
}

QString ObjectWords::dimension(results::objects::Dimension dimension) {
    using results::objects::Dimension;
    switch (dimension) {
    case Dimension::None: break;
    case Dimension::Class: return tr("Class");
    case Dimension::Folder: return tr("Folder");
    case Dimension::Day: return tr("Day");
    case Dimension::Interval: return tr("Time");
    case Dimension::Line: return tr("Line");
    case Dimension::Zone: return tr("Zone");
    case Dimension::Movement: return tr("Movement");
    }
    return tr("Total only");
}

QString ObjectWords::heading(const results::objects::Heading& heading,
                             results::objects::Dimension dimension) {
    using results::objects::Dimension;
    if (dimension == Dimension::Folder) return site(heading.label);
    if (heading.key == results::objects::Heading::noTime)
        return dimension == Dimension::Day ? tr("No date") : tr("No time");
    return toQString(heading.label);
}

QString ObjectWords::site(const std::string& name) {
    return name == "." ? tr("Top folder") : toQString(name);
}

QString ObjectWords::unit(results::objects::Unit unit) {
    using results::objects::Unit;
    return unit == Unit::Objects ? tr("Objects") : unit == Unit::Events ? tr("Events") : tr("Individuals");
}

QString ObjectWords::counts(const results::objects::Table& table) {
    using results::objects::Dimension;
    if (table.request.uses(Dimension::Line)) return tr("Crossings");
    return table.request.uses(Dimension::Zone) ? tr("Entries") : unit(table.unit);
}

QString ObjectWords::withBound(const QString& name, results::objects::Bound bound) {
    using results::objects::Bound;
    switch (bound) {
    case Bound::Exact: break;
    case Bound::AtLeast: return tr("%1, at least").arg(name);
    case Bound::AtMost: return tr("%1, at most").arg(name);
    case Bound::Uncertain: return tr("%1, uncertain").arg(name);
    }
    return name;
}

QString ObjectWords::interval(int64_t seconds) {
    if (seconds % 86400 == 0) return tr("%Ln day(s)", nullptr, pluralOf(seconds / 86400));
    if (seconds % 3600 == 0) return tr("%1 h").arg(seconds / 3600);
    return seconds % 60 == 0 ? tr("%1 min").arg(seconds / 60) : tr("%1 s").arg(seconds);
}

QString ObjectWords::checked(const results::objects::Trust& trust) {
    return tr("%1 of %2 checked").arg(countText(trust.checked), countText(trust.found));
}

QString ObjectWords::estimates(const results::objects::Trust& trust) {
    if (!trust.shareRight && !trust.count)
        return tr("Check a random sample to learn how far the count can be trusted.");
    QStringList sentences;
    if (trust.shareRight) {
        const auto [percent, low, high] = trust.shareRight->whole(100);
        const auto text = [](int64_t whole) { return percentText((double(whole) + 0.5) / 100); };
        sentences << tr("%1 of what the model found is right (%2 to %3).")
                         .arg(text(percent), text(low), text(high));
    }
    if (trust.count) {
        const auto [count, low, high] = trust.count->whole();
        sentences << tr("There are about %1 objects (%2 to %3, with 95% confidence).")
                         .arg(countText(count), countText(low), countText(high));
        if (trust.countsRepeats)
            sentences << tr("That counts an object again in each picture that shows it.");
    } else {
        sentences << tr("Check a random sample of pictures to learn what it missed.");
    }
    return sentences.join(' ');
}

}  // namespace framemill::ui
