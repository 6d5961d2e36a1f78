#pragma once

#include <QCoreApplication>

#include "engine/results/summary/summary.h"
#include "engine/results/summary/trust.h"

namespace framemill::ui {

/// What the engine says of objects, in the user's language.
struct ObjectWords {
    Q_DECLARE_TR_FUNCTIONS(framemill::ui::ObjectWords)

public:
    static QString caveat(const results::objects::Caveat& caveat);
    static QString dimension(results::objects::Dimension dimension);
    static QString heading(const results::objects::Heading& heading, results::objects::Dimension dimension);
    static QString site(const std::string& name);
    /// "Objects".
    static QString unit(results::objects::Unit unit);
    /// "Crossings", "Entries", or its unit.
    static QString counts(const results::objects::Table& table);
    /// "Objects, at least".
    static QString withBound(const QString& name, results::objects::Bound bound);
    /// "15 min", "1 h", "7 days".
    static QString interval(int64_t seconds);

    /// "212 of 1,284 checked".
    static QString checked(const results::objects::Trust& trust);
    /// A sentence or two: the estimates, or what it takes to get them.
    static QString estimates(const results::objects::Trust& trust);
};

}  // namespace framemill::ui
