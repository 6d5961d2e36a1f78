#include "ui/review/review_model.h"

#include <algorithm>

#include "ui/base/text.h"
#include "ui/results/scene.h"

namespace framemill::ui {
namespace {

constexpr int64_t rowsAtOnce = 2000;

/// The reviewer judges what a thing is, and not what it is merged into.
std::string unmergedClassOf(const objects::ObjectSet& set, const objects::Object& object) {
    const std::string &own = set.classes[set.sighting(object.best).classIndex].name,
                      &counted = set.classNames[object.classIndex];
    const auto merged = set.setup.mergedClasses.find(own);
    return merged != set.setup.mergedClasses.end() && merged->second == counted ? own : counted;
}

}  // namespace

void ReviewModel::setList(std::shared_ptr<const ReviewList> list, bool isFollowed) {
    const int64_t items = list ? std::ssize(list->items) : 0;
    if (!isFollowed || !m_list || items != std::ssize(m_list->items)) m_anticipated.clear();
    const int64_t wanted = std::max<int64_t>(isFollowed ? rowCount() : 0, rowsAtOnce);
    replaceRows(int(std::min(items, wanted)), [&] { m_list = std::move(list); });
}

bool ReviewModel::canFetchMore(const QModelIndex& parent) const {
    return !parent.isValid() && m_list && rowCount() < std::ssize(m_list->items);
}

void ReviewModel::fetchMore(const QModelIndex& parent) {
    if (canFetchMore(parent))
        replaceRows(int(std::min<int64_t>(std::ssize(m_list->items), rowCount() + rowsAtOnce)), [] {});
}

ReviewModel::Standing ReviewModel::standingAt(int row) const {
    if (const auto anticipated = m_anticipated.find(row); anticipated != m_anticipated.end())
        return anticipated->second;
    const objects::ObjectSet& set = *m_list->set;
    const ReviewItem& item = itemAt(row);
    if (item.object >= 0)
        return {set.objects[item.object].verdict, unmergedClassOf(set, set.objects[item.object])};
    const bool isChecked = set.inputs[item.picture.input]->pictures[item.picture.picture].check != 0;
    return {isChecked ? results::Verdict::Right : results::Verdict::Unchecked};
}

void ReviewModel::anticipate(int row, const Standing& standing) {
    m_anticipated.insert_or_assign(
        row, Standing{standing.verdict,
                      standing.className.empty() ? standingAt(row).className : standing.className});
}

QString ReviewModel::noteAt(int row) const {
    const ReviewItem& item = itemAt(row);
    const objects::Input& input = *m_list->set->inputs[item.picture.input];
    if (item.object < 0)
        return input.isVideo ? playTimeText(input.pictures[item.picture.picture].seconds) : QString();
    const objects::Object& object = m_list->set->objects[item.object];
    QString confidence = object.isAdded() ? tr("added") : percentText(object.confidence + 1e-6);
    if (item.event < 0) return confidence;
    return "×" + countText(std::ssize((*m_list->eventKeys)[item.event])) + " · " + confidence;
}

QVariant ReviewModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) return {};
    const ReviewItem& item = itemAt(index.row());
    const objects::ObjectSet& set = *m_list->set;
    const objects::Input& input = *set.inputs[item.picture.input];
    const QString file = toQString(input.name);
    const Standing standing = standingAt(index.row());
    const QString name = item.object < 0 ? file.section('/', -1) : toQString(standing.className);
    switch (role) {
    case Qt::DisplayRole: return name;
    case noteRole: return noteAt(index.row());
    case Qt::ToolTipRole: {
        const double time =
            set.origins[item.picture.input].start + input.pictures[item.picture.picture].seconds;
        return plainToolTip(QString(file + '\n' + toQString(objects::timeText(time))).trimmed());
    }
    case Qt::AccessibleTextRole: {
        const QStringList verdicts{tr("unchecked"), tr("right"), tr("wrong")};
        return QStringList{name, noteAt(index.row()), verdicts[int(standing.verdict)], file}.join(", ");
    }
    default: return {};
    }
}

}  // namespace framemill::ui
