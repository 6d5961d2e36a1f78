#include "ui/results/viewer.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QKeyEvent>
#include <algorithm>

#include "ui/base/text.h"
#include "ui/results/scene_view.h"
#include "ui/results/video_controls.h"
#include "ui/review/correction_bar.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/label.h"
#include "ui/widgets/notice.h"

namespace framemill::ui {

Viewer::Viewer(ResultFeed& feed, ObjectFeed& objectFeed, QAction* overlays, QAction* locateInput)
    : m_feed(feed),
      m_objects(objectFeed),
      m_locateInput(locateInput),
      m_title((new Label({}, TextStyle::Strong))->elided(Qt::ElideMiddle)),
      m_facts((new Label({}, TextStyle::Caption, Token::Muted))->elided()),
      m_source(new QComboBox),
      m_notice(new Notice),
      m_view(new SceneView),
      m_controls(new VideoControls),
      m_corrections(new CorrectionBar(objectFeed, *m_view)) {
    setObjectName("viewer");
    setFocusProxy(m_view);
    m_view->setObjectName("picture");
    m_view->setAccessibleName(tr("Picture"));
    m_notice->setObjectName("pictureNotice");
    m_source->setObjectName("pictureSource");
    m_source->setAccessibleName(tr("Picture to show"));
    m_source->addItem(tr("Original"));

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addLayout(makeToolBar(overlays));
    column->addWidget(m_notice);
    column->addWidget(m_view, 1);
    column->addWidget(m_controls);
    column->addWidget(m_corrections);
    m_source->hide();
    m_savedVideo->setVisible(false);

    connect(&feed, &ResultFeed::changed, this, &Viewer::followFeed);
    connect(&objectFeed, &ObjectFeed::changed, this, &Viewer::load);
    connect(m_view, &SceneView::picked, m_corrections, &CorrectionBar::choose);
    connect(m_controls, &VideoControls::rowChanged, this, &Viewer::load);
    connect(m_source, &QComboBox::activated, this, &Viewer::load);
}

QHBoxLayout* Viewer::makeToolBar(QAction* overlays) {
    auto* names = new QVBoxLayout;
    names->setSpacing(0);
    names->addWidget(m_title);
    names->addWidget(m_facts);
    auto* bar = new QHBoxLayout;
    bar->setSpacing(spacing::tiny);
    bar->addLayout(names, 1);
    bar->addWidget(m_source);
    const auto add = [&](const ActionSpec& spec, std::function<void()> triggered) {
        QAction* action = makeAction(this, spec, std::move(triggered));
        bar->addWidget(new ActionButton(action, ButtonLook::IconOnly));
        return action;
    };
    m_savedVideo = add({"showSavedVideo", tr("Show the saved video"), "video"},
                       [this] { emit revealWanted(m_view->scene()->savedVideo); });
    bar->addWidget(new ActionButton(overlays, ButtonLook::IconOnly));
    bar->addSpacing(spacing::small);
    add({"zoomOut", tr("Zoom out"), "minus", Qt::Key_Minus}, [this] { m_view->zoomBy(1 / 1.4); });
    add({"zoomIn", tr("Zoom in"), "plus", Qt::Key_Plus}, [this] { m_view->zoomBy(1.4); });
    add({"fit", tr("Fit"), "fit", Qt::Key_0}, [this] { m_view->fit(); });
    bar->addSpacing(spacing::small);
    m_previous = add({"previous", tr("Previous file"), "chevron-left"}, [this] { step(-1); });
    m_next = add({"next", tr("Next file"), "chevron-right"}, [this] { step(1); });
    return bar;
}

void Viewer::showInput(const std::string& name) {
    if (name == m_name) return;
    m_name = name;
    m_loading.cancel();
    m_controls->clear();
    m_requested = m_shown = {};
    m_wantedBox = {};
    if (name.empty()) showScene(nullptr);
    followFeed();
    emit inputChanged();
}

void Viewer::showObject(const std::string& name, int row, const QRectF& box) {
    showInput({});
    showInput(name);
    if (!m_input) return;
    // The first row is on its way, and is not wanted.
    m_loading.cancel();
    m_requested = {};
    m_wantedBox = box;
    if (m_input->isVideo()) m_controls->step(row - m_controls->row());
    load();
}

void Viewer::showWantedBox() {
    const QRectF wanted = std::exchange(m_wantedBox, {});
    const std::vector<results::Prediction>& predictions = m_view->scene()->predictions;
    const auto isWanted = [box = Box{wanted.left(), wanted.top(), wanted.right(), wanted.bottom()}](
                              const results::Prediction& found) {
        return found.box && intersectionOverUnion(*found.box, box) > 0.9;
    };
    m_view->zoomTo(wanted);
    if (const auto found = std::ranges::find_if(predictions, isWanted); found != predictions.end())
        choose(int(found - predictions.begin()));
}

void Viewer::choose(int prediction) {
    m_view->setChosen(prediction);
    m_corrections->choose(prediction);
}

bool Viewer::cancelDrawing() {
    return m_corrections->cancelDrawing();
}

void Viewer::setLayers(const Layers& layers) {
    m_layers = layers;
    applyLayers();
}

void Viewer::applyLayers() {
    // A saved image has its own drawing, and need not have the input's geometry.
    m_view->setLayers(m_shown.savedImage.empty() ? m_layers : Layers{.isOn = false});
}

void Viewer::followFeed() {
    const std::shared_ptr<const results::Selection>& selection = m_feed.selection();
    m_input = selection && !m_name.empty() ? selection->index->find(m_name) : nullptr;
    if (!m_input) return showInput({});
    const int place = selection->placeOf(m_name);
    disableBecause(m_previous, place > 0 ? QString() : tr("No file comes before this one."));
    disableBecause(
        m_next, place + 1 < std::ssize(selection->entries) ? QString() : tr("No file comes after this one."));
    m_controls->setVisible(m_input->isVideo());
    if (m_input->isVideo()) m_controls->setVideo(selection, m_input);
    load();
}

void Viewer::step(int entries) {
    const results::Selection* selection = m_feed.selection().get();
    const int place = selection ? selection->placeOf(m_name) + entries : -1;
    if (place >= 0 && place < std::ssize(selection->entries))
        showInput(selection->entries[place].input->name());
}

std::string Viewer::savedImage() const {
    return m_source->currentIndex() > 0 ? m_source->currentText().toStdString() : "";
}

void Viewer::load() {
    if (!m_input || !m_feed.selection()) return;
    const std::shared_ptr<const results::Selection>& selection = m_feed.selection();
    const results::IndexedRow row = m_input->row(m_controls->row());
    const Ingredients wanted{row.frame, savedImage(), row.place.offset, selection->query,
                             m_objects.revision()};
    if (std::exchange(m_requested, wanted) == wanted) return;
    const bool hasPicture = wanted.frame == m_shown.frame && wanted.savedImage == m_shown.savedImage;
    const SceneRequest request{.selection = selection,
                               .input = m_input,
                               .row = m_controls->row(),
                               .knownPicture = hasPicture ? m_view->picture() : Picture(),
                               .savedImage = wanted.savedImage,
                               .workflow = m_feed.workflow(),
                               .objects = m_objects.set()};
    if (!m_view->scene()) m_view->setPlaceholder(tr("Loading…"));
    m_loading.request(
        [request](const std::stop_token& stop) {
            return std::make_shared<const Scene>(loadScene(request, stop));
        },
        [this, wanted](const std::shared_ptr<const Scene>& scene) {
            m_shown = wanted;
            showScene(scene);
        },
        [this](const Trouble& trouble) {
            showScene(nullptr);
            m_notice->say(Tone::Danger, tr("This result cannot be read"), trouble.message);
        });
}

void Viewer::showScene(const std::shared_ptr<const Scene>& scene) {
    m_title->setText(toQString(m_name));
    m_view->setPlaceholder({});
    m_view->setScene(scene);
    QStringList facts;
    if (scene) {
        const QSize size = scene->picture.size;
        const results::ResultIndex::Output* output = m_feed.selection()->output;
        if (output && !output->isClassification)
            facts << tr("%Ln detection(s)", nullptr, int(scene->predictions.size()));
        if (!scene->captureTime.isEmpty()) facts << scene->captureTime;
        if (!size.isEmpty()) facts << tr("%1 × %2 px").arg(size.width()).arg(size.height());
        if (!scene->slices.empty()) facts << tr("%Ln slice(s)", nullptr, int(scene->slices.front().size()));
        m_controls->showPosition(scene->row.frame.value_or(0), scene->row.timestamp);
        showSavedImages(scene->row);
    }
    if (scene && scene->fault != Scene::Fault::None)
        showFault(*scene);
    else if (scene && !scene->unplacedMessage.isEmpty())
        m_notice->say(Tone::Warning, tr("The boxes cannot be drawn"), scene->unplacedMessage);
    else
        m_notice->hide();
    m_facts->setText(facts.join(" · "));
    m_view->setAccessibleDescription(m_title->text() + ", " + facts.join(", "));
    applyLayers();
    m_savedVideo->setVisible(scene && !scene->savedVideo.empty());
    m_corrections->followScene();
    emit sceneChanged(scene);
    if (scene && !m_wantedBox.isEmpty()) showWantedBox();
}

void Viewer::showSavedImages(const results::ResultRow& row) {
    QStringList names;
    for (const auto& [output, path] : row.savedImages) names << toQString(output);
    names.removeDuplicates();
    for (int place = m_source->count() - 1; place > 0; --place)
        if (!names.removeOne(m_source->itemText(place))) m_source->removeItem(place);
    m_source->addItems(names);
    m_source->setVisible(m_source->count() > 1);
    // The original stands in for a saved image that this row lacks.
    if (m_source->findText(toQString(m_shown.savedImage)) < 0) m_shown.savedImage.clear();
}

void Viewer::showFault(const Scene& scene) {
    if (scene.fault == Scene::Fault::Unreadable)
        return m_notice->say(Tone::Warning, tr("The picture cannot be read"), scene.faultMessage);
    std::vector<Remedy> remedies;
    if (m_shown.savedImage.empty())
        remedies.push_back({"locateInput", m_locateInput->text(), [this] { m_locateInput->trigger(); }});
    m_notice->say(
        Tone::Warning, tr("The file is no longer there"),
        tr("%1 was moved or deleted. What the job found in it is unharmed.").arg(displayPath(scene.file)),
        remedies);
}

void Viewer::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    const bool isVideo = m_input && m_input->isVideo();
    if (isVideo && key == Qt::Key_Space)
        m_controls->togglePlaying();
    else if (isVideo && (key == Qt::Key_Left || key == Qt::Key_Right))
        m_controls->step(key == Qt::Key_Left ? -1 : 1);
    else if (key == Qt::Key_Left || key == Qt::Key_Up || key == Qt::Key_PageUp)
        step(-1);
    else if (key == Qt::Key_Right || key == Qt::Key_Down || key == Qt::Key_PageDown)
        step(1);
    else
        event->ignore();
}

}  // namespace framemill::ui
