#include "ui/results/filter_panel.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <algorithm>

#include "ui/base/text.h"
#include "ui/forms/value_controls.h"
#include "ui/results/bar_slider.h"
#include "ui/results/lists.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/label.h"

namespace framemill::ui {

/// The classes of a feed's selection, checked unless its query hides them.
class ClassModel : public ReplacedListModel {
public:
    ClassModel(ResultFeed& feed, QObject* parent) : ReplacedListModel(parent), m_feed(feed) {}

    void followFeed() {
        const auto& selection = m_feed.selection();
        // Colours go to the classes in the order in which they ask, and the commonest need them most.
        for (size_t i = 0; selection && i < selection->classes.size() && i < 10; ++i)
            classColor(toQString(selection->classes[i].name));
        replaceRows(selection ? int(selection->classes.size()) : 0, [&] { m_selection = selection; });
    }

    Qt::ItemFlags flags(const QModelIndex& index) const override {
        return index.isValid() ? Qt::ItemIsEnabled | Qt::ItemIsUserCheckable : Qt::NoItemFlags;
    }

    QVariant data(const QModelIndex& index, int role) const override {
        if (!index.isValid()) return {};
        const results::Selection::Class& shown = m_selection->classes[index.row()];
        const QString name = toQString(shown.name);
        switch (role) {
        case Qt::DisplayRole: return name;
        case Qt::ToolTipRole: return plainToolTip(name);
        case Qt::DecorationRole: return classColor(name);
        case Qt::AccessibleTextRole: return QString(name + ", " + countText(shown.confident));
        case Qt::CheckStateRole:
            return m_feed.query().hiddenClasses.contains(shown.name) ? Qt::Unchecked : Qt::Checked;
        case ClassListView::figureRole: return countText(shown.confident);
        default: return {};
        }
    }

    bool setData(const QModelIndex& index, const QVariant& value, int role) override {
        if (!index.isValid() || role != Qt::CheckStateRole) return false;
        const std::string& name = m_selection->classes[index.row()].name;
        results::ResultQuery query = m_feed.query();
        if (value == Qt::Checked)
            query.hiddenClasses.erase(name);
        else
            query.hiddenClasses.insert(name);
        m_feed.setQuery(std::move(query));
        emit dataChanged(index, index);
        return true;
    }

private:
    ResultFeed& m_feed;
    std::shared_ptr<const results::Selection> m_selection;
};

namespace {

/// A heading, with `beside` at its right if that is not null. Add the rest to its layout.
QWidget* makeSection(const QString& title, QWidget* beside = nullptr) {
    auto* section = new QWidget;
    auto* heading = new QHBoxLayout;
    heading->addWidget(new Label(title, TextStyle::Strong), 1);
    if (beside) heading->addWidget(beside);
    auto* column = new QVBoxLayout(section);
    column->setContentsMargins(spacing::small, 0, spacing::small, 0);
    column->setSpacing(spacing::tiny);
    column->addLayout(heading);
    return section;
}

}  // namespace

FilterPanel::FilterPanel(ResultFeed& feed)
    : m_feed(feed),
      m_overlays(makeAction(this, {"overlays", tr("Overlays"), "overlays", Qt::Key_O}, [] {})),
      m_clear(makeAction(this, {"clearFilters", tr("Clear filters")}, [this] {
          changeQuery(
              [](results::ResultQuery& query) { query = {.output = query.output, .order = query.order}; });
      })) {
    m_overlays->setCheckable(true);
    m_overlays->setChecked(true);
    connect(m_overlays, &QAction::toggled, this, &FilterPanel::layersChanged);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, spacing::small, 0, spacing::small);
    column->setSpacing(spacing::large);
    column->addWidget(makeOutputSection());
    column->addWidget(makeConfidenceSection());
    column->addWidget(makeClassSection(), 1);
    column->addWidget(makeLayerSection());
    connect(&feed, &ResultFeed::changed, this, &FilterPanel::followFeed);
}

QWidget* FilterPanel::makeOutputSection() {
    m_outputs = new QComboBox;
    m_outputs->setObjectName("output");
    m_outputs->setAccessibleName(tr("Output"));
    ignoreWheelUnlessFocused(m_outputs);
    m_outputs->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    connect(m_outputs, &QComboBox::activated, this, [this](int place) {
        const auto& selection = m_feed.selection();
        if (!selection || place >= std::ssize(selection->index->outputs)) return;
        const std::string name = selection->index->outputs[place].name;
        changeQuery([&](results::ResultQuery& query) { query = {.output = name, .order = query.order}; });
    });
    QWidget* section = makeSection(tr("Output"));
    section->layout()->addWidget(m_outputs);
    return section;
}

QWidget* FilterPanel::makeClassSection() {
    m_allClasses = makeAction(this, {"allClasses", tr("Hide all")}, [this] { toggleAllClasses(); });
    auto* button = new ActionButton(m_allClasses, ButtonLook::Flat);
    button->setFont(fontOf(TextStyle::Caption));
    button->setFixedHeight(scaled(24));
    auto* list = new ClassListView;
    list->setObjectName("classes");
    list->setAccessibleName(tr("Classes"));
    list->setModel(m_classes = new ClassModel(m_feed, this));
    list->setMinimumHeight(scaled(84));
    list->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    QWidget* section = makeSection(tr("Classes"), button);
    // The rows bring their own margins.
    section->layout()->setContentsMargins({});
    section->layout()->itemAt(0)->layout()->setContentsMargins(spacing::small, 0, 0, 0);
    section->layout()->addWidget(list);
    return section;
}

QWidget* FilterPanel::makeConfidenceSection() {
    m_percent = new Label({}, TextStyle::Body, Token::Muted);
    m_threshold = (new Label({}, TextStyle::Caption, Token::Muted))->elided();
    m_confidence = new BarSlider(BarSlider::Kind::Threshold);
    m_confidence->setObjectName("confidence");
    m_confidence->setToolTip(
        plainToolTip(tr("How many results have each confidence, on a logarithmic scale.")));
    m_confidence->setAccessibleName(tr("Lowest confidence, in percent"));
    connect(m_confidence, &QSlider::valueChanged, this, [this](int percent) {
        changeQuery([&](results::ResultQuery& query) {
            query.minPercent = percent > m_confidence->minimum() ? percent : 0;
        });
    });
    QWidget* section = makeSection(tr("Confidence"), m_percent);
    section->layout()->addWidget(m_confidence);
    section->layout()->addWidget(m_threshold);
    return section;
}

QWidget* FilterPanel::makeLayerSection() {
    QWidget* section = makeSection(tr("Overlays"));
    m_layerGrid = new QGridLayout;
    m_layerGrid->setContentsMargins(0, spacing::tiny, 0, 0);
    m_layerGrid->setVerticalSpacing(spacing::small);
    static_cast<QVBoxLayout*>(section->layout())->addLayout(m_layerGrid);
    const auto add = [&](const char* name, const QString& text, bool isChecked) {
        auto* box = new QCheckBox(text, section);
        box->setObjectName(name);
        box->setChecked(isChecked);
        connect(box, &QCheckBox::toggled, this, [this] {
            m_overlays->setChecked(true);
            emit layersChanged();
        });
        return box;
    };
    m_boxes = add("showBoxes", tr("Boxes"), true);
    m_labels = add("showLabels", tr("Labels"), true);
    m_masks = add("showMasks", tr("Masks"), true);
    m_keypoints = add("showKeypoints", tr("Keypoints"), true);
    m_tracks = add("showTracks", tr("Tracks"), true);
    m_slices = add("showSlices", tr("Slices"), false);
    return section;
}

Layers FilterPanel::layers() const {
    return {.isOn = m_overlays->isChecked(),
            .overlay = {.boxes = m_boxes->isChecked(),
                        .masks = m_masks->isChecked(),
                        .keypoints = m_keypoints->isChecked(),
                        .labels = m_labels->isChecked()},
            .slices = m_slices->isChecked(),
            .tracks = m_tracks->isChecked()};
}

void FilterPanel::changeQuery(const std::function<void(results::ResultQuery&)>& change) {
    results::ResultQuery query = m_feed.query();
    change(query);
    m_feed.setQuery(std::move(query));
}

void FilterPanel::toggleAllClasses() {
    changeQuery([this](results::ResultQuery& query) {
        if (!query.hiddenClasses.empty() || !m_feed.selection()) return query.hiddenClasses.clear();
        for (const results::Selection::Class& each : m_feed.selection()->classes)
            query.hiddenClasses.insert(each.name);
    });
}

void FilterPanel::followFeed() {
    m_classes->followFeed();
    const results::Selection* selection = m_feed.selection().get();
    setEnabled(selection && selection->output);
    if (!selection) return;
    showOutputs(*selection);
    showConfidence(*selection);
    showLayers(selection->output ? *selection->output : results::ResultIndex::Output());
    m_allClasses->setText(m_feed.query().hiddenClasses.empty() ? tr("Hide all") : tr("Show all"));
}

void FilterPanel::showOutputs(const results::Selection& selection) {
    const auto& outputs = selection.index->outputs;
    while (m_outputs->count() > std::ssize(outputs)) m_outputs->removeItem(m_outputs->count() - 1);
    for (int place = 0; place < std::ssize(outputs); ++place) {
        if (place == m_outputs->count()) m_outputs->addItem({});
        m_outputs->setItemText(place, toQString(outputs[place].name));
    }
    m_outputs->setPlaceholderText(tr("No detections or classes"));
    m_outputs->setCurrentIndex(selection.output ? int(selection.output - outputs.data()) : -1);
}

void FilterPanel::showConfidence(const results::Selection& selection) {
    const std::optional<double> threshold = m_feed.workflow() ? m_feed.workflow()->threshold() : std::nullopt;
    const int found = selection.classes.empty() ? 100 : selection.output->lowestPercent;
    const int lowest = std::min({found, results::percentOf(threshold.value_or(1)), 99});
    const QSignalBlocker blocker(m_confidence);
    m_confidence->setRange(lowest, 100);
    m_confidence->setValue(m_feed.query().minPercent);
    // The last bar is from 99% to 100%, both included.
    std::vector<int64_t> bars(selection.histogram.begin() + lowest, selection.histogram.end() - 1);
    bars.back() += selection.histogram.back();
    m_confidence->setBars(std::move(bars));
    m_confidence->setAccessibleDescription(tr("%Ln result(s) reach it.", nullptr, pluralOf(selection.found)));
    m_percent->setText(tr("%1 or more").arg(percentText(m_confidence->value() / 100.0)));
    m_threshold->setText(tr("The job kept nothing below %1.").arg(percentText(lowest / 100.0)));
}

void FilterPanel::showLayers(const results::ResultIndex::Output& output) {
    int shown = 0;
    const auto offer = [&](QCheckBox* box, bool applies) {
        m_layerGrid->removeWidget(box);
        if (applies) m_layerGrid->addWidget(box, shown / 2, shown % 2);
        box->setVisible(applies);
        shown += applies;
    };
    offer(m_boxes, !output.isClassification);
    offer(m_labels, true);
    offer(m_masks, output.hasMasks);
    offer(m_keypoints, output.hasKeypoints);
    offer(m_tracks, output.hasTracks);
    offer(m_slices, m_feed.workflow() && m_feed.workflow()->hasSlicer());
}

}  // namespace framemill::ui
